import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { captureProfile } from '../../src/core/features/doctor/capture';
import { machineWithHeaders } from '../rules/support/machines';
import { OLD_HEADER } from '../support/hip-headers';
import { scratchFolder } from '../support/scratch';
import { ask } from './ask';

const EXAMPLES = path.resolve('examples');

/** A workspace whose scripts run on the examples' workstation, which has ROCm 6.4.3, and a 7.0.2 with no linker. */
function workspace(files) {
  return scratchFolder({
    'workstation.json': fs.readFileSync(`${EXAMPLES}/machines/workstation.json`),
    '.rocm-lens.json': JSON.stringify({ version: 1, machines: [{ files: ['*.sh'], profile: 'workstation.json' }] }),
    ...files,
  });
}

const consumer = ({ consumers }, name) => consumers.find((report) => report.consumer === name);

test('the examples resolve on their profile, for its discrete GPU', async () => {
  const answer = await ask('libraries', { roots: [EXAMPLES] });
  expect([answer.machine.value, answer.target.value]).toEqual(['profile workstation', 'gfx1031']);
  expect(answer.consumers[0]).toMatchObject({ consumer: 'clang', ok: true });
  expect(answer.consumers[0].libraries.map((library) => library.path)).toContain(
    '/opt/rocm-6.4.3/amdgcn/bitcode/ocml.bc',
  );
});

test("a script's environment links each step to the line that set it", async () => {
  const root = workspace({ 'jit.sh': '#!/bin/sh\n. ./rocm.sh\n', 'rocm.sh': '\n\nexport ROCM_PATH=/opt/rocm-7.0.2\n' });
  const mlir = consumer(await ask('libraries', { roots: [root], environment: 'rocm.sh' }), 'mlir');
  const link = { file: `${root}/rocm.sh`, line: 3, label: 'rocm.sh:3' };
  expect(mlir).toMatchObject({ ok: false, problems: [{ fatal: true, link }] });
  expect(mlir.trace).toContainEqual(expect.objectContaining({ source: 'ROCM_PATH', outcome: 'chosen', link }));
});

test('the headers that a compile takes link to the line that chooses them', async () => {
  const root = workspace({
    'workstation.json': JSON.stringify(captureProfile(machineWithHeaders(OLD_HEADER))),
    'env.sh': 'export ROCM_PATH=/opt/rocm\nexport CPLUS_INCLUDE_PATH=/usr/include\n',
  });
  expect(consumer(await ask('libraries', { roots: [root], environment: 'env.sh' }), 'hipcc')).toMatchObject({
    headers: { folder: '/usr/include', version: '5.7', source: 'CPLUS_INCLUDE_PATH' },
    problems: [{ message: expect.stringContaining('__AMDGCN_WAVEFRONT_SIZE'), link: { line: 2 } }],
  });
});

test('unsaved text counts', async () => {
  const root = workspace({ 'env.sh': 'export ROCM_PATH=/opt/rocm-7.0.2\n' });
  const unsaved = { [`${root}/env.sh`]: 'export ROCM_PATH=/opt/rocm-6.4.3\n' };
  const answer = await ask('libraries', { roots: [root], environment: 'env.sh', unsaved });
  expect(consumer(answer, 'mlir')).toMatchObject({ ok: true, root: '/opt/rocm-6.4.3' });
});

test('the flags reach clang', async () => {
  const answer = await ask('libraries', { roots: [workspace({})], flags: ' -O2  -ffast-math ' });
  expect(consumer(answer, 'clang').libraries.map((library) => path.basename(library.path))).toContain(
    'oclc_unsafe_math_on.bc',
  );
});

test('the tools that follow HIP_PATH to another root are marked', async () => {
  const root = workspace({ 'env.sh': 'export HIP_CLANG_PATH=/opt/rocm-6.4.3/llvm/bin HIP_PATH=/opt/rocm-7.0.2\n' });
  const answer = await ask('libraries', { roots: [root], environment: 'env.sh' });
  expect(answer.disagreements).toContainEqual(expect.stringContaining('different roots'));
  expect(
    answer.consumers.filter(({ differsIn }) => differsIn.includes('root')).map((report) => report.consumer),
  ).toEqual(['hipcc', 'cmake']);
});

test('says when an environment is bound to no machine', async () => {
  const root = workspace({
    Dockerfile: 'FROM ubuntu\nENV ROCM_PATH=/opt/rocm\n',
    'env.sh': 'export ROCM_PATH=/opt/rocm\n',
  });
  const { environment } = await ask('libraries', { roots: [root] });
  const answers = await Promise.all(
    environment.choices.map(({ value }) => ask('libraries', { roots: [root], environment: value })),
  );
  expect(answers.filter(({ isUnbound }) => isUnbound).map((answer) => answer.environment.value)).toEqual([
    expect.stringContaining('Dockerfile'),
  ]);
});

test('a broken profile is named, and choices that are gone fall back', async () => {
  const root = workspace({ 'workstation.json': '{' });
  const answer = await ask('libraries', { roots: [root], machine: 'profile workstation', environment: 'gone.sh' });
  expect(answer.problems).toEqual([expect.stringMatching(/^\.rocm-lens\.json: .*profile/)]);
  expect([answer.machine.value, answer.environment.value]).toEqual(['host this machine', 'own']);
});

test('works with no folder open, and tells the folders of a multi-root workspace apart', async () => {
  expect((await ask('libraries', { roots: [] })).consumers).toHaveLength(10);
  const roots = [1, 2].map(() => workspace({ 'env.sh': 'export ROCM_PATH=/opt/rocm\n' }));
  const { environment } = await ask('libraries', { roots });
  expect(environment.choices.slice(1).map(({ label }) => label)).toEqual(
    roots.map((root) => `${path.basename(root)}/env.sh`),
  );
});
