import { expect, test } from 'vitest';
import { lines, service, TORCH_INDEX } from '../rules/support/stack';
import { runCli } from '../support/cli';
import { scratchFolder } from '../support/scratch';
import { buildSysroot } from '../support/sysroot.mjs';
import { CUDA_TORCH, environment, rocmTorch, tensile } from './support/environment';

const INSTALL = {
  'install.sh': lines('#!/bin/sh', `pip install torch torchvision --index-url ${TORCH_INDEX}/rocm6.2`),
};

function compat(files, ...args) {
  const { status, json } = runCli(['compat', '--format', 'json', ...args], { cwd: scratchFolder(files) });
  return { status, ...json() };
}

test.each([
  ['7900xtx', 'runs', 0],
  ['AMD Radeon RX 6700 XT', 'needs-settings', 1],
  ['AMD Radeon RX 9070 GRE', 'fails', 1],
  ['MI300X', 'runs', 0],
  ['gfx90a:xnack-', 'runs', 0],
])('on %s the verdict is %s', (gpu, verdict, status) => {
  const report = compat(INSTALL, '--gpu', gpu);
  expect(report).toMatchObject({ verdict, status });
  expect(report.components[0]).toMatchObject({
    name: 'torch',
    version: '2.5.1+rocm6.2',
    verdict,
    file: 'install.sh',
    line: 2,
  });
  expect(report.steps).toHaveLength(status);
});

test('following the step gives a project that runs', () => {
  const [setting] = /HSA\w+=[\d.]+\d/.exec(compat(INSTALL, '--gpu', '6700xt').steps[0]);
  expect(compat({ ...INSTALL, 'run.sh': `${setting} python main.py` }, '--gpu', '6700xt').verdict).toBe('runs');
  for (const [gpu, file] of [
    ['9070', 'a.sh'],
    ['MI50', 'a.sh'],
    ['gfx1153', 'a.sh'],
    ['9070', 'a.bat'],
  ]) {
    const [, wanted, index] = /Install (\S+) with --index-url (\S+?)\.?$/.exec(
      compat({ [file]: 'pip install torch' }, '--gpu', gpu).steps[0],
    );
    expect(compat({ [file]: `pip install "${wanted}" --index-url ${index}` }, '--gpu', gpu), gpu).toMatchObject({
      verdict: 'runs',
      steps: [],
    });
  }
});

test('the card may come from the settings or a machine, and is otherwise unknown', () => {
  const settings = JSON.stringify({ machines: [{ files: ['*.sh'], gpu: 'RX 7800 XT' }] });
  expect(compat({ ...INSTALL, '.rocm-lens.json': settings })).toMatchObject({
    gpu: 'Radeon RX 7800 XT (gfx1101)',
    verdict: 'needs-settings',
  });
  const sysroot = buildSysroot({ gpus: [{ target: 'gfx1201' }] }, scratchFolder());
  expect(compat(INSTALL, '--sysroot', sysroot)).toMatchObject({ gpu: 'gfx1201', verdict: 'fails' });
  expect(compat(INSTALL, '--sysroot', scratchFolder())).toMatchObject({ gpu: null, verdict: 'unknown', status: 0 });
});

test('a release by itself is judged by its libraries', () => {
  expect(compat({}, '--gpu', 'MI50', '--rocm', '6.3').verdict).toBe('runs');
  expect(compat({}, '--gpu', 'MI50', '--rocm', '7.0')).toMatchObject({
    verdict: 'fails',
    components: [{ name: 'ROCm', file: null }],
  });
  expect(compat({}, '--gpu', 'MI50', '--rocm', '12.0').verdict).toBe('unknown');
  expect(compat({}, '--gpu', 'MI50')).toMatchObject({ verdict: 'unknown', components: [] });
});

test('of several back ends, only the one for ROCm counts', () => {
  const report = compat({ ...INSTALL, 'install-cuda.sh': 'pip install torch xformers' }, '--gpu', '7900xtx');
  expect(report.components.map(({ name, file }) => `${file} ${name}`)).toEqual([
    'install.sh torch',
    'install.sh torchvision',
  ]);
});

test('a container needs its devices, and an override that fits', () => {
  const image = 'image: ollama/ollama:0.9.6-rocm';
  expect(compat({ 'compose.yaml': service(image) }, '--gpu', '7900xtx').verdict).toBe('runs');
  expect(compat({ 'compose.yaml': `services:\n  a:\n    ${image}` }, '--gpu', '7900xtx').steps).toEqual([
    'List /dev/kfd and /dev/dri under devices.',
  ]);
  const override = service(image, 'environment: [HSA_OVERRIDE_GFX_VERSION=10.3.0]');
  expect(compat({ 'compose.yaml': override }, '--gpu', '7900xtx')).toMatchObject({
    verdict: 'needs-settings',
    steps: ['HSA_OVERRIDE_GFX_VERSION: Remove it.'],
  });
});

test('an environment is judged by what it holds, also when it is the path or in a sysroot', () => {
  const venv = environment('.venv', rocmTorch(tensile('torch/lib', 'gfx1100')));
  expect(compat(venv, '--gpu', '7900xtx')).toMatchObject({ verdict: 'runs', components: [{ installed: true }] });
  expect(compat(venv, '.venv', '--gpu', 'MI300X').verdict).toBe('fails');
  expect(compat({}, '--gpu', 'MI300X', '--sysroot', scratchFolder(environment('opt/venv', CUDA_TORCH))).verdict).toBe(
    'fails',
  );
});

test.each([
  [['--gpu', 'Vega 20'], /can mean .*gfx904.* or .*gfx906|can mean .*gfx906.* or .*gfx904/],
  [['--gpu', 'RTX 4090'], /neither a target ID nor a known card/],
  [['--gpu', '7800xt', '--rocm', 'seven'], /is not a ROCm release/],
  [['--rocm', '6.4'], /needs --gpu/],
  [['missing', '--gpu', '7800xt'], /missing/],
])('%s is bad input', (args, cause) => {
  for (const command of ['compat', 'check'])
    expect(runCli([command, ...args], { cwd: scratchFolder() })).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(cause),
    });
});

test('a card in the settings that cannot be used is named at its line', () => {
  const cwd = scratchFolder({ '.rocm-lens.json': '{\n"machines": [{ "gpu": "Vega 20" }]\n}' });
  for (const command of ['compat', 'check'])
    expect(runCli([command], { cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/\.rocm-lens\.json:2: This card cannot be used: 'Vega 20' can mean/),
    });
});

test('a card says nothing of how many GPUs there are', () => {
  const cwd = scratchFolder({ 'a.sh': 'HIP_VISIBLE_DEVICES=3 python train.py' });
  expect(runCli(['check', '--gpu', 'MI300X'], { cwd }).stdout).toBe('No problems found.\n');
});

test('what cannot be read is named', () => {
  const { notices } = compat(
    { ...INSTALL, 'pyproject.toml': '[project', 'requirements.txt': 'torch\n'.repeat(400_000) },
    '--gpu',
    '7900xtx',
  );
  expect(notices.map(({ file }) => file).sort()).toEqual(['pyproject.toml', 'requirements.txt']);
});
