// Rebuilds the generated files of examples/, and the walkthrough's kernel.
// Needs Debian's clang-19, lld-19, clang-tools-19, hipcc and rocm-device-libs.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { buildSysroot } from '../test/support/sysroot.mjs';
import { ROOT, runOrExit } from './lib/run.mjs';

const EXAMPLES = path.join(ROOT, 'examples');

const WORKSTATION = {
  gpus: [{ target: 'gfx1036', integrated: true }, { target: 'gfx1031' }],
  installs: [
    { root: '/opt/rocm-6.4.3', version: '6.4.3' },
    { root: '/opt/rocm-7.0.2', version: '7.0.2', without: ['llvm/bin/ld.lld'] },
  ],
  files: ['/usr/bin/cmake', '/usr/bin/mlir-opt'],
  links: { '/opt/rocm': 'rocm-6.4.3' },
};

function compile(source, output, ...flags) {
  const device = ['-x', 'hip', '-O2', '--offload-device-only', '-fuse-cuid=none', `-ffile-prefix-map=${EXAMPLES}=.`];
  const debian = ['--rocm-path=/usr', '--rocm-device-lib-path=/usr/lib/x86_64-linux-gnu/amdgcn/bitcode'];
  runOrExit('clang-19', [...device, ...debian, ...flags, source, '-o', output], { cwd: EXAMPLES });
  fs.chmodSync(path.join(EXAMPLES, output), 0o644);
}

function captureProfile() {
  const sysroot = buildSysroot(WORKSTATION, fs.mkdtempSync(path.join(os.tmpdir(), 'rocm-lens-workstation-')));
  const args = ['dist/cli.js', 'machine', '--sysroot', sysroot, '--format', 'json'];
  const profile = JSON.parse(execFileSync(process.execPath, args, { cwd: ROOT, env: {} }));
  profile.env = { PATH: '/opt/rocm/bin:/usr/bin' }; // A sysroot has no environment to capture.
  fs.writeFileSync(path.join(EXAMPLES, 'machines/workstation.json'), `${JSON.stringify(profile)}\n`);
  fs.rmSync(sysroot, { recursive: true });
}

compile('src/filter.hip', 'prebuilt/filter.hsaco', '--offload-arch=gfx90a:xnack-', '--no-gpu-bundle-output', '-g1');
compile('src/saxpy.hip', 'prebuilt/saxpy.co', '--offload-arch=gfx906,gfx90a:xnack-,gfx1030');
compile('kernel/nbody.hip', 'kernel/nbody.hsaco', '--offload-arch=gfx90a', '--no-gpu-bundle-output', '-g1');
// The walkthrough opens it in any workspace, and examples/ is not shipped.
fs.cpSync(path.join(EXAMPLES, 'kernel'), path.join(ROOT, 'media/walkthrough/kernel'), { recursive: true });
captureProfile();
