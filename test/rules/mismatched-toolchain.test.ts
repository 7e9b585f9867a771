import { describe, test } from 'vitest';
import { openHost } from '../../src/node/machine';
import { OLD_HEADER } from '../support/hip-headers';
import { describeWithTools } from '../support/tools';
import { machineWithHeaders } from './support/machines';
import { ruleTester } from './support/rule-tester';

const rule = ruleTester('mismatched-toolchain');
const CLANG = '/opt/rocm/llvm/bin/clang++';
const INCLUDES = '#include <hip/hip_runtime.h>\n';
const script = (line, source = INCLUDES) => ({
  'build.sh': `${line} --offload-arch=gfx90a -c k.hip\n`,
  'k.hip': source,
});

describe('headers that this clang cannot compile', () => {
  const machine = machineWithHeaders(OLD_HEADER);

  test.each([
    [`«${CLANG}»`, 'Pass -isystem /opt/rocm-7.2.0/include'],
    [`«${CLANG}» -Iinclude -I/opt/rocm/include`, 'would ignore a -I'],
    [`«${CLANG}» -DREVISION=$GIT -o "$OUT/k.o"`, 'in /usr/include'],
    ['«/opt/rocm/bin/hipcc»', 'HIP 5.7 headers in /usr/include'],
    [`${CLANG} -Isrc -isystem «/srv/old/include»`, 'Name /opt/rocm-7.2.0/include in its place'],
    [`${CLANG} -I«/srv/old/include» -isystem /opt/rocm/include`, 'in its place'],
    [`export CPATH=/srv/x:«/srv/old/include»:$CPATH\n${CLANG}`, 'Take that folder out of CPATH'],
    [`CPLUS_INCLUDE_PATH=«/srv/old/include» ${CLANG}`, 'Because of CPLUS_INCLUDE_PATH'],
  ])('%s', (line, words) => rule.fires(script(line), { machine, mentions: ['__AMDGCN_WAVEFRONT_SIZE', words] }));

  test.each([
    `${CLANG} -isystem /opt/rocm/include`,
    `CPLUS_INCLUDE_PATH=/opt/rocm/include ${CLANG}`,
    `${CLANG} -I/srv/old/include -D__AMDGCN_WAVEFRONT_SIZE=64`,
    `${CLANG} -nogpuinc`,
    `${CLANG} -I$SDK/include`,
    `${CLANG} -I "$SDK/include"`,
    `${CLANG} $FLAGS`,
    'export PATH=$SDK/bin:$PATH\nhipcc',
    `${CLANG} -include compat.h`,
    `module load rocm\n${CLANG}`,
  ])('is quiet on %s', (line) => rule.quiet(script(line), machine));

  test('is quiet when the workspace brings its own', () =>
    rule.quiet({ ...script(`${CLANG} -Ivendor`), 'vendor/hip/hip_runtime.h': '' }, machine));

  test('is quiet on a source that takes no HIP header', () => rule.quiet(script(CLANG, '#include <cmath>\n'), machine));
});

describe('headers of another release that compile', () => {
  const machine = machineWithHeaders('');

  test('are reported when they get in the way', () =>
    rule.fires(script(`«${CLANG}»`), { machine, mentions: ['HIP 5.7', 'ahead of the HIP 7.2'] }));

  test('are left alone when a flag asks for them', () => rule.quiet(script(`${CLANG} -I/srv/old/include`), machine));
});

const BITCODE = '/usr/lib/x86_64-linux-gnu/amdgcn/bitcode';
const TOOLS = { 'clang++-19': 'clang-19', 'clang++-22': 'clang-22', [BITCODE]: 'rocm-device-libs' };

describeWithTools("Debian's headers and bitcode", { ...TOOLS, '/usr/include/hip': 'libamdhip64-dev' }, () => {
  const machine = openHost([], {});
  const compile = (clang, folder, call) =>
    script(
      `${clang} -D__AMDGCN_WAVEFRONT_SIZE=64 -mcode-object-version=5 --hip-device-lib-path=${folder}`,
      `${INCLUDES}__global__ void k(float *x) { x[threadIdx.x] = ${call}(*x); }`,
    );

  test('a call that clang 22 cannot link', () =>
    rule.fires(compile('clang++-22', `«${BITCODE}»`, 'erfcf'), { machine, mentions: ['erfcf', '__oclc_daz_opt'] }));

  test('is quiet without such a call', () => rule.quiet(compile('clang++-22', BITCODE, 'fabsf'), machine));

  test('is quiet with clang 19', () => rule.quiet(compile('clang++-19', BITCODE, 'erfcf'), machine));
});
