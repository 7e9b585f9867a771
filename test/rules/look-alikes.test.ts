import { expect, test } from 'vitest';
import { check, expectQuiet, fixed, rocmMachine } from '../support/check';

const machine = rocmMachine('6.4.1', ['gfx1100']);
const HIP_PROJECT = 'set(CMAKE_HIP_ARCHITECTURES gfx1100)\nproject(a CXX HIP)\nadd_library(a a.hip)\n';

test.each([
  [
    'a first guess that is tested',
    'a.sh',
    'ROCM_PATH=/opt/rocm-6.2.4\n[ -d "$ROCM_PATH" ] || ROCM_PATH=/opt/rocm\nexport ROCM_PATH\nmake',
  ],
  [
    'a placeholder',
    'a.sh',
    'export HIP_VISIBLE_DEVICES=${1:-all}\nif [ "$HIP_VISIBLE_DEVICES" = all ]; then unset HIP_VISIBLE_DEVICES; fi\npython t.py',
  ],
  ['a test that a target is refused', 'a.sh', '! hipcc --offload-arch=gfx1100:xnack+ -c a.hip'],
  ['a probe', 'a.sh', 'for a in gfx90a gfx1250; do hipcc --offload-arch=$a -c p.hip 2>/dev/null && OK="$OK $a"; done'],
  [
    'both forms of a target',
    'a.sh',
    't=gfx90a:xnack+\nhipcc --offload-arch=$t a.hip\nhipcc --offload-arch=${t%%:*} a.hip',
  ],
  ['a shell that exports all', 'a.sh', '#!/bin/bash -a\nHSA_XNACK=1\npython a.py'],
  [
    'an env file made on the spot',
    'a.sh',
    'export HSA_XNACK=1\ndocker run --privileged --env-file <(env | grep HSA_) rocm/pytorch',
  ],
  [
    'an image that is only read',
    'a.sh',
    'docker run --entrypoint cat ollama/ollama:rocm /etc/os-release\ndocker create ollama/ollama:rocm',
  ],
  ['a word that gives the default', '.env', 'HSA_NO_SCRATCH_RECLAIM=false\nHIP_VISIBLE_DEVICES=99'],
  [
    'Make rules in any order',
    'Makefile',
    'local:\n\thipcc --offload-arch=gfx1100 a.hip -o a\ncluster:\n\thipcc --offload-arch=gfx942 a.hip -o a\nrun: local\n\t./a',
  ],
  [
    'a list that CMake code splits',
    'CMakeLists.txt',
    'set(GPU_TARGETS "gfx90a gfx942" CACHE STRING "")\nseparate_arguments(L UNIX_COMMAND "${GPU_TARGETS}")',
  ],
  [
    'a sanitizer for C++ alone',
    'CMakeLists.txt',
    `${HIP_PROJECT}add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-fsanitize=address>)`,
  ],
  [
    'a sanitizer on a host test',
    'CMakeLists.txt',
    `${HIP_PROJECT}add_executable(t t.cpp)\ntarget_compile_options(t PRIVATE -fsanitize=address)`,
  ],
  [
    'a release that is copied in',
    'Dockerfile',
    'FROM rocm/dev-ubuntu-22.04:6.2.4\nCOPY --from=b /opt/rocm-7.0.0/ /opt/rocm-7.0.0/\nENV ROCM_PATH=/opt/rocm-7.0.0',
  ],
  ['a prefix in a custom command', 'CMakeLists.txt', 'add_custom_target(run COMMAND HSA_XNACK=1 ./app)'],
  [
    'an image that Compose only builds',
    'build.yaml',
    'services:\n  a:\n    build: {context: vllm}\n    image: org/vllm-rocm',
  ],
  ['an export of what ENV has set', 'Dockerfile', 'FROM a\nENV HSA_XNACK=1\nRUN export HSA_XNACK=${HSA_XNACK}'],
  ['a variable that is cleared', 'a.ps1', '$env:HSA_OVERRIDE_GFX_VERSION = $null'],
  [
    'a job for two systems',
    '.github/workflows/a.yml',
    'jobs:\n  a:\n    strategy: {matrix: {os: [ubuntu-latest, windows-latest]}}\n    runs-on: ${{ matrix.os }}\n    env: {HSA_OVERRIDE_GFX_VERSION: 11.0.0}\n    steps: [{run: pytest}]',
  ],
  [
    'a dictionary that is printed',
    'a.py',
    'env = {"HIP_VISIBLE_DEVICES": os.getenv("HIP_VISIBLE_DEVICES", "all")}\nprint(env)',
  ],
])('is quiet on %s', (_, file, text) => expectQuiet({ [file]: text }, machine));

test.each([
  ['Dockerfile', 'FROM a\nARG GFX=gfx1030\nENV PYTORCH_ROCM_ARCH=$GFX\nENV HSA_OVERRIDE_GFX_VERSION=$GFX', false],
  ['Dockerfile', 'FROM a\nARG GFX=gfx1030\nENV HSA_OVERRIDE_GFX_VERSION=$GFX', true],
  ['a.sh', 'A="gfx90a gfx942"\ncmake -DGPU_TARGETS="$A" .\nfor a in $A; do true; done', false],
  ['a.sh', 'hipcc --offload-arch=gfx1100:xnack+ a.hip', true],
  ['a.py', 'import os\nGFX = "gfx1030"\nos.environ["HSA_OVERRIDE_GFX_VERSION"] = GFX', false],
])('a fix is safe only where its text has one use: %s %j', (file, text, safe) => {
  expect(check({ [file]: text }).failures.map(({ fix }) => fix.safe)).toEqual([safe]);
});

test('a fix keeps a value a string', () => {
  const launch = (value) => `{"configurations": [{"env": {"HSA_OVERRIDE_GFX_VERSION":${value}}}]}`;
  expect(fixed('launch.json', launch('11.0'))).toBe(launch('"11.0.0"'));
  const pod = (value) => `apiVersion: v1\nkind: ConfigMap\ndata:\n  HSA_XNACK: ${value}\n`;
  expect(fixed('map.yaml', pod('enabled'))).toBe(pod('"1"'));
});
