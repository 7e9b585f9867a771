import fs from 'node:fs';
import { openSysroot } from '../../../src/node/machine';
import { rocmMachine } from '../../support/check';
import { hipHeaders } from '../../support/hip-headers';
import { scratchFolder } from '../../support/scratch';
import { buildSysroot } from '../../support/sysroot.mjs';

export const radeonMachine = () => rocmMachine('6.4.1', ['gfx1100']);

/** The integrated GPU is device 1, on node 2. */
export const desktopMachine = () => rocmMachine('6.4.1', ['gfx1031', { target: 'gfx1036', integrated: true }]);

/** Beside /opt/rocm it has an older release, an install with no linker or bitcode, and a distribution's LLVM. */
export const machineWithRoots = () =>
  rocmMachine('6.4.1', ['gfx90a'], {
    installs: [
      { root: '/srv/runtime', version: '6.4.1', without: ['llvm/bin/ld.lld', 'amdgcn'] },
      { root: '/opt/rocm-6.1.0', version: '6.1.0' },
    ],
    files: ['/usr/bin/clang++-22', '/usr/bin/ld.lld-22', '/usr/bin/mlir-opt'],
  });

/** ROCm 7.2 behind /opt/rocm, and the headers of HIP 5.7 with this text in /usr/include and in /srv/old/include. */
export function machineWithHeaders(text) {
  const root = buildSysroot(
    { installs: [{ root: '/opt/rocm-7.2.0', version: '7.2.0' }], links: { '/opt/rocm': '/opt/rocm-7.2.0' } },
    scratchFolder({ ...hipHeaders('usr/include', '5.7', text), ...hipHeaders('srv/old/include', '5.7', text) }),
  );
  for (const [name, header] of Object.entries(hipHeaders('opt/rocm-7.2.0/include', '7.2')))
    fs.writeFileSync(`${root}/${name}`, header);
  return openSysroot(root);
}
