import { expect, test } from 'vitest';
import { findSign, namesRocm, Project } from '../../src/core';
import { ROCM_VARIABLES } from '../../src/core/knowledge/tables/variables';
import { isRocmOnly } from '../../src/core/knowledge/variables';
import { nodeFileSystem as files } from '../../src/node/file-system';
import { openHost } from '../../src/node/machine';
import { scratchFolder } from '../support/scratch';

test.each([
  'FROM rocm/pytorch',
  'pip install torch --index-url https://example.org/whl/rocm6.4',
  'ARCH=gfx90a',
  '#include <hip/hip_runtime.h>',
  'project(demo LANGUAGES CXX HIP)',
  'find_package(hip REQUIRED)',
  'amd.com/gpu: 1',
  '- /dev/kfd',
  'import flydsl.compiler as flyc',
  'mlir-opt --convert-gpu-to-rocdl',
])('%s starts the server', (text) => expect(namesRocm(text)).toBe(true));

test("so does each variable that is only ROCm's", () => {
  const names = ROCM_VARIABLES.map(({ name }) => name).filter(isRocmOnly);
  expect(names.filter((name) => !namesRocm(`export ${name}=1`))).toEqual([]);
});

test.each(['export CUDA_VISIBLE_DEVICES=0', 'procmail', 'CHIP_ID=3', 'a hip joint', 'import gfx', 'ARCH=amd64'])(
  '%s does not',
  (text) => expect(namesRocm(text)).toBe(false),
);

test('the search reads configuration files, a git-ignored .env among them, and no prose', () => {
  const search = (contents) => {
    const root = scratchFolder(contents);
    return findSign(files, new Project({ files, root, openHost }))?.file.slice(root.length + 1);
  };
  expect(search({ 'README.md': 'ROCm', 'a.sh': 'echo' })).toBeUndefined();
  expect(search({ 'kernel.py': 'import flydsl\n' })).toBe('kernel.py');
  expect(search({ '.gitignore': '.env', '.env': 'HSA_XNACK=1' })).toBe('.env');
});

test.each([
  ['requirements.txt', 'torch\n', 'gpu'],
  ['requirements/train.in', 'numpy\nvllm\n', 'gpu'],
  ['pyproject.toml', '[project]\ndependencies = ["torch"]\n', 'gpu'],
  ['pixi.toml', '[dependencies]\npytorch = "*"\n', 'gpu'],
  ['uv.lock', '[[package]]\nname = "torch"\n', 'gpu'],
  ['poetry.lock', '[[package]]\nname = "torch"\n', 'gpu'],
  ['environment.yml', 'dependencies:\n  - pytorch\n', 'gpu'],
  ['install.sh', 'pip install torch\n', 'gpu'],
  ['compose.yaml', 'services:\n  llm:\n    image: ollama/ollama\n', 'gpu'],
  ['.rocm-lens.json', '{ "machines": [{ "gpu": "RX 7800 XT" }] }', 'rocm'],
  ['uv.lock', '[[package]]\nname = "torch"\nversion = "2.8.0+rocm6.4"\n', 'rocm'],
  ['requirements.txt', 'django\nrequests\n', undefined],
  ['run.sh', '. .venv/bin/activate\npip install -r requirements.txt\n', undefined],
])('%s with %j is a sign of %s', (name, text, kind) => {
  const root = scratchFolder({ [name]: text });
  expect(findSign(files, new Project({ files, root, openHost }))?.kind).toBe(kind);
});
