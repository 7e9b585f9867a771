import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { TOOL_SIGNS } from '../../src/core/knowledge/tables/tool-signs';
import { CONSUMER_NAMES } from '../../src/core/resolve/resolve';
import { scratchFolder } from '../support/scratch';
import { ask } from './ask';

const EXAMPLES = path.resolve('examples');
const NBODY = fs.readFileSync(`${EXAMPLES}/kernel/nbody.hsaco`); // gfx90a
const SAXPY = fs.readFileSync(`${EXAMPLES}/prebuilt/saxpy.co`); // gfx906, gfx90a and gfx1030
const TORCH = { 'requirements.txt': '--index-url https://download.pytorch.org/whl/rocm6.2\ntorch==2.5.1\n' };
const BUILD = { 'build.sh': '#!/bin/sh\nhipcc --offload-arch=gfx90a a.hip -o a\n' };

function overview(files, gpu) {
  const settings = gpu ? { '.rocm-lens.json': JSON.stringify({ machines: [{ gpu }] }) } : {};
  const root = scratchFolder({ ...files, ...settings });
  const binaries = Object.keys(files).flatMap((name) => (/\.(?:co|hsaco)$/.test(name) ? `${root}/${name}` : []));
  return ask('overview', { roots: [root], binaries });
}

test('a window without a folder has no overview, and an empty folder has nothing to do', async () => {
  expect(await ask('overview')).toBeNull();
  expect(await overview({ 'README.md': '' }, 'MI300X')).toMatchObject({
    summary: expect.stringMatching(/^No GPU package/),
    tasks: [],
    tools: [],
  });
});

describe('packages', () => {
  test('run on one card, and have one step for another', async () => {
    expect(await overview(TORCH, '7900xtx')).toMatchObject({ verdict: 'runs', tasks: [], tools: [] });
    expect(await overview(TORCH, '9070xt')).toMatchObject({
      verdict: 'fails',
      tasks: [{ step: expect.stringContaining('--index-url'), link: { label: 'requirements.txt:2' } }],
    });
  });

  test('that run do not hide an error elsewhere', async () => {
    const answer = await overview({ ...TORCH, 'build.sh': 'hipcc --offload-arch=gxf1100 a.hip\n' }, '7900xtx');
    expect(answer).toMatchObject({ verdict: 'fails', tasks: [{ step: 'Did you mean gfx1100?' }] });
  });

  test('and files do not both list a wrong setting', async () => {
    const answer = await overview({ ...TORCH, '.env': 'HSA_OVERRIDE_GFX_VERSION=11.0\n' }, '7900xtx');
    expect(answer.verdict).toBe('needs-settings');
    expect(answer.tasks.filter(({ link }) => link.label === '.env:1')).toHaveLength(1);
  });
});

describe('a build without binaries', () => {
  test('has no fault on its own card, and is not said to run', async () => {
    expect(await overview(BUILD, 'MI250X')).toMatchObject({
      verdict: 'unknown',
      summary: expect.stringMatching(/^No fault was found/),
    });
  });

  test('is told the target of another card', async () => {
    expect(await overview(BUILD, 'MI300X')).toMatchObject({
      verdict: 'doubtful',
      tasks: [{ step: 'Build for gfx942.', link: { label: 'build.sh:2' } }],
    });
  });

  test.each([
    ['a list that is not known', 'hipcc --offload-arch="$1" a.hip\n', 'MI300X'],
    ['a generic target', 'hipcc --offload-arch=gfx11-generic a.hip\n', '7900xtx'],
    ['an override', 'export HSA_OVERRIDE_GFX_VERSION=10.3.0\nhipcc --offload-arch=gfx1030 a.hip\n', '6700xt'],
  ])('is not told so beside %s', async (_, text, gpu) => {
    expect((await overview({ ...BUILD, 'other.sh': text }, gpu)).tasks).toEqual([]);
  });

  test("lists a job's faults", async () => {
    const { verdict, tasks } = await ask('overview', { roots: [`${EXAMPLES}/cluster`] });
    expect([verdict, tasks.map(({ step }) => step)]).toEqual([
      'doubtful',
      expect.arrayContaining(['Load rocm/6.4.3, or build again.', 'Did you mean MPICH_GPU_SUPPORT_ENABLED?']),
    ]);
  });
});

describe('binaries', () => {
  test('run on their card, and a kernel that is in two of them is listed once', async () => {
    const { verdict, built } = await overview({ 'a.hsaco': NBODY, 'b.hsaco': NBODY }, 'MI250X');
    expect(verdict).toBe('runs');
    expect(built.worst).toMatchObject([{ title: expect.stringMatching(/^attract/), vgprSpills: 16 }]);
  });

  test('that need a setting of the GPU say so', async () => {
    const { summary, built } = await overview({ 'b.co': SAXPY }, 'MI250X');
    expect(`${summary} ${built.files[0].runs.summary}`).toMatch(/conditions below.*xnack is off/);
  });

  test('are a fault only when none has code for the card', async () => {
    const files = { 'a.hsaco': NBODY, 'b.co': SAXPY };
    expect(await overview(files, '6900xt')).toMatchObject({
      summary: expect.stringContaining('1 of the 2'),
      tasks: [],
    });
    expect((await overview(files, 'MI300X')).tasks).toMatchObject([{ step: expect.stringContaining('gfx942') }]);
  });

  test("are judged with the workspace's override", async () => {
    const files = { 'b.co': SAXPY, '.env': 'HSA_OVERRIDE_GFX_VERSION=10.3.0\n' };
    expect((await overview(files, '6700xt')).built.files).toMatchObject([{ runs: { verdict: 'yes' } }]);
  });

  test('of installed packages, and damaged ones, are counted and not judged', async () => {
    const files = { 'env/site-packages/p/a.hsaco': NBODY, 'cut.co': NBODY.subarray(0, 900), 'b.co': SAXPY };
    expect(await overview(files, 'MI300X')).toMatchObject({ tasks: [], built: { installed: 1, unread: 1, worst: [] } });
  });
});

describe('the tools in use', () => {
  test.each([
    [BUILD, ['hipcc']],
    [{ 'env.sh': 'export CXX=hipcc\n' }, ['hipcc']],
    [{ 'CMakeLists.txt': 'project(a LANGUAGES HIP)\n' }, ['cmake']],
    [{ 'k.py': 'import triton.language as tl\n' }, ['triton']],
    [{ 'k.jl': 'using Test, AMDGPU\n' }, ['amdgpu-jl']],
    [{ 'a.hsaco': NBODY }, ['clang']],
    [{ 'run.sh': '# No hipcc is needed.\nexport HIP_VISIBLE_DEVICES=0\nollama serve\n' }, []],
    [{ 'k.py': '# import triton\nimport tritonclient\n' }, []],
  ])('of workspace %#', async (files, tools) => {
    expect((await overview(files)).tools).toEqual(tools);
  });

  test('have models', () => {
    expect(CONSUMER_NAMES).toEqual(expect.arrayContaining(TOOL_SIGNS.map(({ tool }) => tool)));
  });
});

test.each(['nbody.hip', 'nbody.hsaco'])("the walkthrough's %s is the example's", (name) => {
  expect(fs.readFileSync(`media/walkthrough/kernel/${name}`).equals(fs.readFileSync(`examples/kernel/${name}`))).toBe(
    true,
  );
});
