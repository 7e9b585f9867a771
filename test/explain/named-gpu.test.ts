import { expect, test } from 'vitest';
import { explain, explanationsMarkdown } from '../../src/core';
import { fakeMachine, fakeRoot, ROCM } from '../resolve/support/machines';
import { runCli } from '../support/cli';
import { scratchFolder } from '../support/scratch';

const NO_CODE = 'hipErrorNoBinaryForGpu: Unable to find code object for all current devices!';
const loginNode = fakeRoot({ ...ROCM, gpus: [] });
const makefile = (target) => `ARCH = --offload-arch=${target}\napp: app.cpp\n\tCC -x hip $(ARCH) app.cpp -o app\n`;
const job = (target) => `#!/bin/bash\nmodule load rocm craype-accel-amd-${target}\nmake\nsrun ./app\n`;
const placesOf = (causes) => causes.flatMap(({ file, line }) => (file ? `${file}:${line}` : []));

function answer(files, log, ...flags) {
  const args = ['explain', log, '--sysroot', loginNode, '--format', 'json', ...flags];
  return runCli(args, { cwd: scratchFolder(files) }).json().explanations[0];
}

test.each([
  ["Cray's module", { 'job.sh': job('gfx90a') }, [], 'the module craype-accel-amd-gfx90a is for gfx90a'],
  ['--gpu', {}, ['--gpu', 'MI250X'], 'the GPU is Instinct MI250X (gfx90a)'],
  ['--gpu, over the module,', { 'job.sh': job('gfx908') }, ['--gpu', 'MI250X'], 'the GPU is Instinct MI250X (gfx90a)'],
])('%s names the GPU that a build leaves out', (_, files, flags, basis) => {
  const { causes, advice } = answer({ Makefile: makefile('gfx908'), ...files }, NO_CODE, ...flags);
  const message = `--offload-arch builds for gfx908, but ${basis}. Build for gfx90a.`;
  expect(causes).toEqual([{ file: 'Makefile', line: 1, message }]);
  expect(advice).not.toMatch(/this Radeon|integrated GPU/);
});

test.each([
  ['no GPU is named', {}],
  ['the modules disagree', { 'a.sh': job('gfx90a'), 'b.sh': job('gfx942') }],
  ['another build is for the GPU', { 'job.sh': job('gfx90a'), 'new/Makefile': makefile('gfx90a') }],
  ['a target is unknown', { 'job.sh': job('gfx90a'), 'b.sh': 'hipcc --offload-arch=$1 a.hip' }],
  ['an override is set', { 'job.sh': job('gfx90a'), '.env': 'HSA_OVERRIDE_GFX_VERSION=9.0.8' }],
])('the target is only a related line when %s', (_, files) => {
  const { causes, related } = answer({ Makefile: makefile('gfx908'), ...files }, NO_CODE);
  expect(placesOf(causes)).not.toContain('Makefile:1');
  expect(placesOf(related)).toContain('Makefile:1');
});

test('a build for the named GPU is not shown', () => {
  const { causes, related } = answer({ Makefile: makefile('gfx90a'), 'job.sh': job('gfx90a') }, NO_CODE);
  expect(placesOf([...causes, ...related])).toEqual([]);
});

test.each(['no compatible GPUs were discovered', 'RuntimeError: No HIP GPUs are available'])(
  'a malformed override is the cause of "%s"',
  (log) => {
    const compose = 'services:\n  app:\n    environment:\n      - HSA_OVERRIDE_GFX_VERSION="10.3.0"\n';
    expect(answer({ 'compose.yaml': compose }, log).causes).toMatchObject([{ rule: 'literal-quotes', line: 4 }]);
  },
);

test('the usual causes are a list in Markdown', () => {
  const explanations = explain(NO_CODE, { machine: fakeMachine({ ...ROCM, gpus: [] }), variables: {} });
  expect(explanationsMarkdown(explanations, '/', () => '')).toMatch(/Usual causes:\n1\. .*\n2\. /);
});
