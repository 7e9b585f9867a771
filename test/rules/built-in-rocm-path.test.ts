import { beforeAll, test } from 'vitest';
import { openSysroot } from '../../src/node/machine';
import { fakeRoot, ROCM } from '../resolve/support/machines';
import { compileTo, mlirLibrary, PRINT_ROOT, rootFunction, STUB_TOOLS } from '../support/mlir-stubs';
import { describeWithTools } from '../support/tools';
import { ruleTester } from './support/rule-tester';

const rule = ruleTester('built-in-rocm-path');
const LOWER = 'k.mlir --gpu-module-to-binary';
const workspace = (script) => ({
  'run.sh': `export FLYDSL_GPU_ARCH=gfx90a\n${script}\n`,
  'k.mlir': 'gpu.module @k [#rocdl.target<chip = "gfx90a">] { llvm.func @__ocml_tan_f32(f32) -> f32 }',
  'plain.mlir': 'gpu.module @k {}',
  'fly.py': 'import flydsl.compiler as flyc\n',
  'rooted.py': 'import os\nos.environ["ROCM_PATH"] = "/opt/rocm"\nimport flydsl\n',
  'lower.py': 'from mlir import passmanager\nSTEPS = "rocdl-attach-target,gpu-module-to-binary"\n',
  'parse.py': 'from mlir import ir\n',
});

describeWithTools('built-in-rocm-path', STUB_TOOLS, () => {
  const root = fakeRoot({ ...ROCM, files: ['/usr/bin/mlir-opt-21'] });
  const machine = openSysroot(root);
  beforeAll(() => {
    for (const [file, path] of [
      ['usr/bin/mlir-opt', '/build/sdk'],
      ['srv/good/bin/mlir-opt', '/opt/rocm'],
      ['usr/bin/my-opt', ''],
    ])
      compileTo(`${root}/${file}`, rootFunction(path) + PRINT_ROOT, ['-O2', '-s']);
    const site = (prefix) => `${root}${prefix}/lib/python3.12/site-packages`;
    mlirLibrary(`${site('/usr/local')}/flydsl/_mlir/_mlir_libs/libFlyPythonCAPI.so`, '/build/wheel');
    mlirLibrary(`${site('/srv/good')}/flydsl/_mlir/_mlir_libs/libFlyPythonCAPI.so`, '/opt/rocm');
    mlirLibrary(`${site('/srv/env')}/mlir/_mlir_libs/libMLIRPythonCAPI.so`, '/build/bindings');
  });

  test.each([
    [`«mlir-opt» ${LOWER}`, '/build/sdk'],
    [`export HIP_PATH=/opt/rocm\n«mlir-opt» ${LOWER}`, '/build/sdk'],
    ['mlir-opt plain.mlir --rocdl-attach-target=chip=gfx90a | «mlir-opt» --gpu-module-to-binary', '/build/sdk'],
    [`«my-opt» k.mlir --pass-pipeline='builtin.module(gpu-module-to-binary{format=isa})'`, 'which is empty'],
    ['«python3» fly.py', '/build/wheel'],
    ['. /srv/env/bin/activate\n«python» lower.py', '/build/bindings'],
  ])('%s', (script, path) =>
    rule.fires(workspace(script), { machine, mentions: [path, 'Set ROCM_PATH to /opt/rocm-6.4.1'] }),
  );

  test.each([
    `ROCM_PATH=/opt/rocm mlir-opt ${LOWER}`,
    `mlir-opt ${LOWER}=toolkit=/opt/rocm`,
    `/srv/good/bin/mlir-opt ${LOWER}`,
    `export PATH=/srv/good/bin:$PATH\nmlir-opt ${LOWER}`,
    `export PATH=$LLVM/bin:$PATH\nmlir-opt ${LOWER}`,
    `"$LLVM/bin/mlir-opt" ${LOWER}`,
    `mlir-opt-21 ${LOWER}`,
    `module load rocm\nmlir-opt ${LOWER}`,
    'mlir-opt plain.mlir --nvvm-attach-target --gpu-module-to-binary',
    'python3 rooted.py',
    "python3 -c 'import flydsl'",
    '/srv/good/bin/python fly.py',
    '. /srv/good/bin/activate\npython fly.py',
    'conda activate kernels\npython fly.py',
    'PYTHONPATH=/srv/good/lib/python3.12/site-packages:$PYTHONPATH python3 fly.py',
    'PYTHONPATH=$BUILD/python_packages python3 fly.py',
    '/srv/env/bin/python parse.py',
  ])('is quiet on %s', (script) => rule.quiet(workspace(script), machine));
});
