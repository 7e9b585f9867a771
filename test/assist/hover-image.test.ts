import { expect, test } from 'vitest';
import { hoverAt } from './hovers';

test("AMD's image of PyTorch", () => {
  const marked = 'FROM rocm/pyt‸orch:rocm6.4_ubuntu24.04_py3.12_pytorch_release_2.6.0\n';
  expect(hoverAt('Dockerfile', marked, { gpu: 'gfx1100' })).toMatch(
    /^\*\*rocm\/pytorch:\S+\*\*: an image for ROCm 6\.4\.\n\n- \*\*Comes with:\*\* torch 2\.6\.0 and torchvision\n- \*\*Python:\*\* 3\.12\n- \*\*User:\*\* root\n- \*\*GPUs of its ROCm libraries:\*\* gfx908 \(MI100\), .*\n\nYour \*\*gfx1100\*\* is among them\.$/,
  );
});

test('a slim tag, from a build argument', () => {
  expect(hoverAt('Dockerfile', 'ARG V=6.4\nFROM rocm/dev-ub‸untu-24.04:${V} AS a\nFROM a\n'))
    .toBe(`**rocm/dev-ubuntu-24.04:6.4**: an image for ROCm 6.4.

- **Lacks:** ROCm's math and machine learning libraries; the tag \`6.4-complete\` has them
- **Python:** 3.12
- **User:** root`);
});

test.each([
  ['a.sh', 'docker run -it \\\n  ollama/oll‸ama:0.9.6\n', '- **For an AMD GPU:** `ollama/ollama:0.9.6-rocm`'],
  ['README.md', '`docker run ollama/oll‸ama:0.9.6`', '**ollama/ollama:0.9.6**: an image for CUDA.'],
  ['compose.yaml', 'services:\n  a:\n    image: ollama/oll‸ama:rocm\n', '- **GPUs, as of version 0.32:** gfx908'],
  ['Dockerfile', 'FROM rocm/rocm-ter‸minal\n', '(release unknown).\n\n- **User:** rocm-user\n- **GPUs:** unknown'],
  ['Dockerfile', 'FROM nvidia/cu‸da:12.4.1-base-ubuntu22.04\n', 'Start from a rocm/dev-ubuntu image'],
  ['Dockerfile', 'FROM pyt‸hon:3.12\nRUN pip install torch\n', '**python:3.12**: a base image with no GPU software.'],
])('in %s: %j', (name, marked, expected) => {
  expect(hoverAt(name, marked)).toContain(expected);
});

test("counts its own service's override", () => {
  const service = (name, more) => `  ${name}:\n    image: ollama/ollama:0.9.6-rocm\n${more}`;
  const withOverride = service('a', '    environment:\n      HSA_OVERRIDE_GFX_VERSION: 10.3.0\n');
  const at = (a, b) => hoverAt('compose.yaml', `services:\n${a}${b}`, { gpu: 'gfx1031' });
  const marked = (text) => text.replace('ollama', 'oll‸ama');
  expect(at(marked(withOverride), service('b', ''))).toContain('the override presents it as gfx1030');
  expect(at(withOverride, marked(service('b', '')))).toContain('is not among them');
});

test.each([
  ['README.md', 'We like rocm/pyt‸orch a lot.'],
  ['a.sh', 'docker run tensorflow/tensor‸flow:$1'],
  ['Dockerfile', 'FROM example/ot‸her:1\nENV ROCM_PATH=/opt/rocm\n'],
])('is quiet in %s: %j', (name, marked) => {
  expect(hoverAt(name, marked)).toBeUndefined();
});
