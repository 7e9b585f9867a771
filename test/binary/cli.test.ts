import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { DIST, runCli } from '../support/cli';
import { sample } from '../support/samples';
import { scratchFolder } from '../support/scratch';
import { describeWithTools, LLVM_BIN } from '../support/tools';
import { bundleOf, patched, renamed, zipOf } from './builders';
import { llvm, sampleBytes, scratchFile } from './support';
import { buildSysroot } from '../support/sysroot.mjs';

const inspectJson = (...args) => runCli(['inspect', ...args, '--format', 'json']);
const kernelNames = (...args) =>
  inspectJson(...args)
    .json()
    .files.flatMap(({ objects }) => objects.flatMap(({ kernels }) => kernels.map(({ name }) => name)));
const ONE_LINE = /^rocm-lens: [^\n]+\n$/;

/** co/v5.co with its kernel `reverse` under another name of 7 bytes. */
const withKernelNamed = (name) => scratchFile('odd.co', renamed(sampleBytes('co/v5.co'), 'reverse', name));

describe('inspect', () => {
  test('lists kernels only when asked, with null for what is unknown', () => {
    const file = sample('co/handwritten.co');
    expect(inspectJson(file).json().files[0].objects[0]).not.toHaveProperty('kernels');
    const { status, stderr, json } = inspectJson(file, '--kernels');
    expect([status, stderr]).toEqual([0, '']);
    const kernel = {
      name: 'by_hand',
      vgprs: 8,
      agprs: null,
      sgprs: 16,
      lds: 0,
      scratch: 0,
      vgprSpills: null,
      sgprSpills: null,
    };
    expect(json().files).toMatchObject([
      { path: file, objects: [{ target: 'gfx906', kernels: [kernel] }], problems: [] },
    ]);
  });

  test('gives the same figures with and without --details, for every sample', () => {
    const brief = inspectJson(sample(), '--kernels');
    const detailed = inspectJson(sample(), '--details', '--arguments', '--sections', '--symbols', '--metadata');
    expect([brief.status, detailed.status]).toEqual([0, 0]);
    expect(brief.json().files).toHaveLength(51);
    expect(detailed.json()).toMatchObject(brief.json());
  });

  test('--details adds occupancy, the descriptor and the marks of the build', () => {
    const [object] = inspectJson(sample('asan/libkept.so'), '--details', '--name', 'demo::fill').json().files[0]
      .objects;
    expect(object).toMatchObject({ marks: { asan: true }, header: { xnack: 'on' } });
    expect(object.kernels).toMatchObject([
      {
        demangled: 'demo::fill<int>(int*, int)',
        hostcall: true,
        descriptor: { wavefrontSize: 64 },
        occupancy: { maxWaves: 8 },
      },
    ]);
  });

  test('does not load the rules', () => {
    const hasRules = (bundle) =>
      fs.readFileSync(path.join(DIST, bundle), 'utf8').includes('conflicting-target-features');
    expect([hasRules('cli-main.js'), hasRules('cli-inspect.js')]).toEqual([true, false]);
  });

  test('filters and sorts', () => {
    const file = sample('spill/spill.co');
    expect(kernelNames(file, '--only', 'spills')).toEqual(['spills']);
    expect(kernelNames(file, '--only', 'scratch', '--sort', 'scratch')).toEqual(['scratch_only', 'spills']);
    expect(kernelNames(sample('spill/low-occupancy.co'), '--only', 'low-occupancy')).toEqual(['one_wave', 'two_waves']);
    expect(kernelNames(sample('co/hostcall.co'), '--only', 'hostcall')).toEqual(['talks']);
    expect(kernelNames(sample('fat/libuneven.so'), '--kernels', '--target', 'gfx1100')).toEqual([
      '_Z5saxpyfPKfPf',
      'reverse',
    ]);
  });

  test('prints size per target, and kernels as a table', () => {
    expect(runCli(['inspect', sample('fat/libtwo.so')]).stdout).toMatch(
      /4 code objects\n.*\n {2}gfx90a.*\n {2}gfx1100 +2 +[\d.]+ KiB +v6\n/,
    );
    expect(runCli(['inspect', sample('co/handwritten.co'), '--kernels']).stdout).toMatch(
      / 8 +- +16 +0 +0 +- +- +by_hand\n/,
    );
  });

  test('says where to get a disassembler', () => {
    const missing = `${scratchFolder()}/llvm-objdump`;
    expect(runCli(['inspect', sample('co/v6.co'), '--disassemble', '--objdump', missing])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/not a program.*apt install llvm/),
    });
  });

  test('applies no override to a Windows machine', () => {
    const profile = JSON.parse(fs.readFileSync('examples/machines/workstation.json', 'utf8'));
    const verdict = (platform, ...args) => {
      const machine = JSON.stringify({ ...profile, platform, env: { HSA_OVERRIDE_GFX_VERSION: 'malformed' } });
      const { json } = inspectJson(sample('co/v5.co'), '--machine', scratchFile('machine.json', machine), ...args);
      return json().files[0].runsOn[0].summary.includes('malformed');
    };
    for (const args of [[], ['--runs-on', 'gfx90a']]) {
      expect([verdict('linux', ...args), verdict('windows', ...args)]).toEqual([true, false]);
    }
  });

  test.each([
    ['fat/libtwo.so', 'RX 7900 XTX', {}, 'yes', 0],
    ['fat/libtwo.so', 'gfx90a', {}, 'depends', 0],
    ['fat/libtwo.so', 'gfx90a:xnack+', {}, 'no', 1],
    ['fat/libuneven.so', 'gfx1100', {}, 'partly', 1],
    ['fat/libtwo.so', 'gfx1102', { HSA_OVERRIDE_GFX_VERSION: '11.0.0' }, 'yes', 0],
    ['kpack/lib/libsplit.so', 'gfx942', {}, 'yes', 0],
    ['offload/two-images.bin', 'gfx90a', {}, 'yes', 0],
  ])('%s --runs-on %s with %j: %s', (name, gpu, env, verdict, exitCode) => {
    const { status, json } = runCli(['inspect', sample(name), '--runs-on', gpu, '--format', 'json'], { env });
    expect([json().files[0].runsOn[0].verdict, status]).toEqual([verdict, exitCode]);
  });

  test("judges by a sysroot's GPUs and ROCm", () => {
    const verdicts = (version) => {
      const machine = {
        gpus: [{ target: 'gfx1100' }, { target: 'gfx1036' }],
        installs: [{ root: '/opt/rocm', version }],
      };
      const { json } = inspectJson(sample('fat/a.o'), '--sysroot', buildSysroot(machine, scratchFolder()));
      return json().files[0].runsOn.map(({ verdict }) => verdict);
    };
    expect([verdicts('6.4.1'), verdicts('6.0.2')]).toEqual([
      ['yes', 'no'],
      ['no', 'no'],
    ]);
  });

  test.each([
    ['truncated', () => sampleBytes('fat/libtwo.so').subarray(0, 9000), 'the section table is cut off'],
    ['empty', () => '', 'the file is empty'],
    ['text', () => 'MZ, but only text', 'not an ELF'],
    ['LFS', () => 'version https://git-lfs.github.com/spec/v1\n', 'git lfs pull'],
    ['32-bit', () => patched(sampleBytes('fat/a.o'), 4, 1, 1), '32-bit'],
  ])('a file that is %s gets one line and exit code 2', (_, bytes, cause) => {
    const { status, stdout, stderr } = inspectJson(scratchFile('input', bytes()));
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toMatch(ONE_LINE);
    expect(stderr).toContain(cause);
  });

  test('a host file with no device code is no error', () => {
    const { status, stderr, json } = inspectJson(sample('two-llvms/clean/libplugin.so'));
    expect([status, json().files[0].objects]).toEqual([0, []]);
    expect(stderr).toContain('holds no AMDGPU code');
  });

  test('one bad file spares the others', () => {
    const folder = scratchFolder({ 'a.co': sampleBytes('co/v5.co').subarray(0, 99), 'b.co': sampleBytes('co/v5.co') });
    const [named, searched] = [inspectJson(`${folder}/a.co`, `${folder}/b.co`), inspectJson(folder)];
    expect([named.status, searched.status]).toEqual([2, 1]);
    expect(named.json().files).toMatchObject([
      { objects: [], problems: [expect.stringContaining('cut off')] },
      { objects: [{}] },
    ]);
    expect(searched.json()).toEqual(named.json());
  });

  test.each([
    ['--target', 'gfx90a:xnack'],
    ['--runs-on', 'toaster'],
    ['--rocm', '6.4'],
    ['--only', 'slow'],
  ])('%s %s is bad usage', (...args) => {
    expect(inspectJson(sample('co/v5.co'), ...args)).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(ONE_LINE),
    });
  });

  test('a hostile name stays text', () => {
    const csvOf = (name) => runCli(['inspect', withKernelNamed(name), '--format', 'csv']).stdout;
    expect(csvOf('=1+1+11')).toContain(",'=1+1+11,'=1+1+11,");
    expect(csvOf('@a,"b"c')).toContain(`,"'@a,""b""c",`);
    expect(runCli(['inspect', withKernelNamed('\x1b[2J<b>'), '--kernels']).stdout).toContain('\\x1b[2J<b>');
    expect(kernelNames(withKernelNamed('"\\\n\xc3\xa9<>'), '--kernels')[1]).toBe('"\\\né<>');
  });
});

describe('extract', () => {
  test('no name in the file leads outside the folder', () => {
    const bundle = bundleOf({ 'hip-amdgcn-amd-amdhsa--gfx/../../../escaped': sampleBytes('bitcode/kernels.bc') });
    const folder = scratchFolder({ 'a.whl': zipOf({ '../../escaped.so': bundle }) });
    expect(runCli(['extract', 'a.whl', '--output', 'x/y/z'], { cwd: folder }).status).toBe(0);
    const written = fs.readdirSync(folder, { recursive: true }).sort();
    expect(written).toEqual(['a.whl', 'x', 'x/y', 'x/y/z', 'x/y/z/a.whl.0.gfx_.._.._.._escaped.bc']);
  });

  test('replaces nothing without --force, and never writes through a link', () => {
    const folder = scratchFolder({ precious: 'mine', 'out/.keep': '' });
    const link = path.join(folder, 'out/v5.co.0.gfx90a.co');
    fs.symlinkSync('../precious', link);
    const args = ['extract', sample('co/v5.co'), '--output', `${folder}/out`];
    expect(runCli(args)).toMatchObject({ status: 2, stderr: expect.stringContaining('--force') });
    expect(runCli([...args, '--force']).status).toBe(0);
    expect(fs.readFileSync(`${folder}/precious`, 'utf8')).toBe('mine');
    expect(fs.readFileSync(link).equals(sampleBytes('co/v5.co'))).toBe(true);
  });

  test('says what there is when nothing matches', () => {
    const { status, stderr } = runCli(['extract', sample('fat/a.o'), '--object', '7'], { cwd: scratchFolder() });
    expect([status, stderr]).toEqual([2, expect.stringContaining('objects 0 to 1, for gfx1100 and gfx90a:xnack-')]);
  });
});

const TOOLS = { [`${LLVM_BIN}/llvm-objdump`]: 'llvm-22', [`${LLVM_BIN}/clang-offload-bundler`]: 'clang-tools-22' };

describeWithTools("with LLVM's tools", TOOLS, () => {
  test('inspect disassembles', () => {
    const args = ['inspect', sample('co/v6.co'), '--name', 'reverse', '--disassemble'];
    expect(runCli([...args, '--objdump', `${LLVM_BIN}/llvm-objdump`]).stdout).toContain('s_barrier');
  });

  test('extract writes the bytes that the bundler writes', () => {
    const folder = scratchFolder();
    const input = sample('bundle/ccob-v3.hipfb');
    const entry = 'hipv4-amdgcn-amd-amdhsa--gfx90a:xnack-';
    llvm('clang-offload-bundler', [
      '--type=o',
      '--unbundle',
      `--input=${input}`,
      `--targets=${entry}`,
      `--output=${folder}/expected`,
    ]);
    const { files } = runCli([
      'extract',
      input,
      '--target',
      'gfx90a',
      '-o',
      `${folder}/out`,
      '--format',
      'json',
    ]).json();
    expect(files).toMatchObject([
      { path: `${folder}/out/ccob-v3.hipfb.1.gfx90a_xnack-.co`, object: 1, target: 'gfx90a:xnack-' },
    ]);
    expect(fs.readFileSync(files[0].path).equals(fs.readFileSync(`${folder}/expected`))).toBe(true);
  });
});
