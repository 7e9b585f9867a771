import { describe, expect, test } from 'vitest';
import { doctor, doctorMarkdown, redact } from '../../src/core';
import { fakeMachine, fakeRoot, ROCM, scriptEnvironment } from '../resolve/support/machines';
import { runCli } from '../support/cli';

const gpusOf = (...targets) => targets.map((target) => ({ target, integrated: target === 'gfx1036' }));
const TWO = fakeMachine({ ...ROCM, gpus: gpusOf('gfx1100', 'gfx1031') });
const examine = (variables, machine = TWO) => doctor({ machine, env: scriptEnvironment(variables) });

test('a sound machine needs nothing', () => {
  const report = examine({}, fakeMachine({ ...ROCM, gpus: gpusOf('gfx942', 'gfx942') }));
  expect(report).toMatchObject({ ok: true, advice: [], summary: 'ROCm 6.4.1 · 2× gfx942', target: 'gfx942' });
});

test('masks and overrides decide what HIP sees, and which target is resolved', () => {
  const report = examine({
    ROCR_VISIBLE_DEVICES: '1,0',
    HIP_VISIBLE_DEVICES: '0',
    HSA_OVERRIDE_GFX_VERSION_2: '10.3.0',
  });
  expect(report).toMatchObject({
    ok: true,
    target: 'gfx1030',
    visible: [{ processor: 'gfx1031', reportedAs: 'gfx1030' }],
  });
  expect(doctorMarkdown(report)).toContain(
    '| 1 | gfx1100 | RDNA 3 | hidden |\n| 2 | gfx1031 | RDNA 2 | device 0, as gfx1030 |',
  );
});

test.each([
  [{ ROCR_VISIBLE_DEVICES: '1', HIP_VISIBLE_DEVICES: '1' }, 'error', 2, 'ROCR_VISIBLE_DEVICES=1 leaves 1 GPU'],
  [{ HIP_VISIBLE_DEVICES: '0, 1' }, 'error', 1, "' 1', which is not a GPU index"],
  [{ CUDA_VISIBLE_DEVICES: '' }, 'warning', 1, 'hides every GPU'],
  [{ HSA_OVERRIDE_GFX_VERSION: 'gfx1030' }, 'error', 1, 'Write 10.3.0'],
  [{ HSA_OVERRIDE_GFX_VERSION: '10.3.0' }, 'warning', 1, 'presents gfx1100 as gfx1030'],
  [{ HIP_DEVICE_LIB_PATH: '/gone' }, 'error', 1, 'HIP_DEVICE_LIB_PATH=/gone does not exist'],
])('%j gets advice at its line', (variables, severity, line, text) => {
  const { ok, advice } = examine(variables);
  expect([ok, advice[0]]).toMatchObject([
    false,
    { severity, origin: { line }, message: expect.stringContaining(text) },
  ]);
});

test.each([
  ['an integrated device 0', fakeMachine({ ...ROCM, gpus: gpusOf('gfx1036', 'gfx1100') }), 'ROCR_VISIBLE_DEVICES=1'],
  ['a closed device', { ...TWO, devices: [{ path: '/dev/kfd', access: 'denied' }] }, 'usermod'],
  ['a container without devices', { ...TWO, devices: [{ path: '/dev/kfd', access: 'absent' }] }, '--device /dev/kfd'],
  ['no install', fakeMachine({ gpus: gpusOf('gfx90a') }), 'No ROCm install'],
])('%s', (_, machine, text) => {
  expect(examine({}, machine)).toMatchObject({ ok: false, advice: [{ message: expect.stringContaining(text) }] });
});

describe('a report for a bug tracker', () => {
  test('has no user name, host name or serial number', () => {
    const paths = [
      '/users/ada/rocm',
      '/scratch/ada-builds:/home/bob/lib',
      '/net/node7.lab.example/x',
      'C:\\Users\\Ada\\sdk',
      '/opt/adapter',
      'GPU-00000000deadbeef',
    ];
    expect(redact(paths, { user: 'ada', host: 'node7.lab.example', home: '/users/ada' })).toEqual([
      '~/rocm',
      '/scratch/USER-builds:/home/USER/lib',
      '/net/HOST/x',
      'C:\\Users\\USER\\sdk',
      '/opt/adapter',
      'GPU-…',
    ]);
  });

  test("keeps a variable's value as text, and leaves secrets out", () => {
    const env = { HOME: '/data/ada', ROCM_ROOT: '/data/ada/[x](y)|<b>\n# z', HF_TOKEN: 'hunter2' };
    const { status, stdout } = runCli(
      ['doctor', '--format', 'markdown', '--sysroot', fakeRoot({ ...ROCM, gpus: gpusOf('gfx90a') })],
      { env },
    );
    expect(status).toBe(0);
    expect(stdout).toContain('| ROCM\\_ROOT | \\~/\\[x\\](y)\\|\\<b\\>\\\\x0a\\# z |');
    expect(stdout).not.toMatch(/ada|hunter2/);
  });
});
