import fs from 'node:fs';
import { expect, test } from 'vitest';
import { expectedSamples, sample, SAMPLE_TOOLS } from '../support/samples';
import { scratchFolder } from '../support/scratch';
import { describeWithTools } from '../support/tools';
import { ask, kernelsOf } from './ask';
import { compileKernels, ROCRAND } from './fixtures';

describeWithTools('the kernel table of librocrand', { [ROCRAND]: 'librocrand1' }, () => {
  test('lists the targets oldest first, with their sizes', async () => {
    const { targets, objects } = await ask('summary', { file: ROCRAND });
    expect(objects).toHaveLength(7);
    expect(targets.map(({ target }) => target.split(':')[0]).join(' ')).toBe(
      'gfx803 gfx900 gfx906 gfx908 gfx90a gfx90a gfx1030',
    );
    const total = (rows) => rows.reduce((sum, { bytes }) => sum + bytes, 0);
    expect(total(targets)).toBe(total(objects));
  });

  test('pages join up to the whole sorted list', async () => {
    const sort = { by: 'vgprs', descending: true };
    const { rows, total } = await kernelsOf(ROCRAND, { sort });
    const pages = await Promise.all([0, 250, 500].map((offset) => kernelsOf(ROCRAND, { sort, offset, count: 250 })));
    expect(total).toBe(560);
    expect(pages.flatMap((page) => page.rows)).toEqual(rows);
    expect(rows.map(({ vgprs }) => vgprs)).toEqual(rows.map(({ vgprs }) => vgprs).sort((a, b) => b - a));
  });

  test('sorts by name', async () => {
    const titles = (await kernelsOf(ROCRAND, { sort: { by: 'title', descending: false } })).rows.map(
      ({ title }) => title,
    );
    expect(titles).toEqual(titles.toSorted());
  });

  test('filters combine, and each flag counts what it would leave', async () => {
    const spilling = await kernelsOf(ROCRAND, { flags: ['spills'] });
    expect(spilling).toMatchObject({ matched: 23, total: 560, flagged: { spills: 23, scratch: 0 } });
    const [{ target }] = spilling.rows;
    const narrowed = await kernelsOf(ROCRAND, { flags: ['spills'], target });
    expect(narrowed.rows).toEqual(spilling.rows.filter((row) => row.target === target));
    expect(narrowed.flagged.spills).toBe(narrowed.matched);
  });

  test('a filter puts the worst first', async () => {
    const { rows } = await kernelsOf(ROCRAND, { flags: ['spills'] });
    expect(rows).not.toEqual(rows.toSorted((a, b) => a.object - b.object || a.kernel - b.kernel));
    expect(rows).toEqual(rows.toSorted((a, b) => b.vgprSpills - a.vgprSpills || b.sgprSpills - a.sgprSpills));
  });

  test('finds words in any order and case, and mangled names', async () => {
    const all = (await kernelsOf(ROCRAND)).rows;
    const expected = all.filter(({ title }) => title.includes('mtgp32') && title.includes('double'));
    expect(expected.length).toBeGreaterThan(0);
    expect((await kernelsOf(ROCRAND, { search: ' DOUBLE  mtgp32' })).rows).toEqual(expected);
    const { name } = await ask('kernel', { file: ROCRAND, object: 0, kernel: 5 });
    expect((await kernelsOf(ROCRAND, { search: name })).matched).toBe(7);
  });

  test('shows one kernel across targets, on the step of the chart that it reports', async () => {
    const { row, acrossTargets, occupancy } = await ask('kernel', { file: ROCRAND, object: 3, kernel: 10 });
    expect(new Set(acrossTargets.map(({ target }) => target)).size).toBe(7);
    expect(acrossTargets.every(({ title }) => title === row.title)).toBe(true);
    expect(occupancy.steps.find(({ upTo }) => occupancy.used <= upTo).waves).toBe(row.occupancy);
  });

  test('exports the rows of the query, in their order', async () => {
    const query = { file: ROCRAND, flags: ['spills'], sort: { by: 'sgprSpills', descending: true } };
    const destination = `${scratchFolder()}/kernels.json`;
    expect(await ask('writeKernels', { ...query, format: 'json', destination })).toBe(23);
    const { kernels } = JSON.parse(fs.readFileSync(destination, 'utf8'));
    const { rows } = await kernelsOf(ROCRAND, query);
    expect(kernels.map((k) => [k.target, k.demangled, k.sgprSpills])).toEqual(
      rows.map((r) => [r.target, r.title, r.sgprSpills]),
    );
  });
});

describeWithTools('the worker on the samples', SAMPLE_TOOLS, () => {
  test('answers every view for every object and kernel', async () => {
    let described = 0;
    for (const name of Object.keys(expectedSamples())) {
      const file = sample(name);
      const { objects } = await ask('summary', { file });
      for (const { object, target } of objects) expect((await ask('object', { file, object })).target).toBe(target);
      for (const row of (await kernelsOf(file)).rows) {
        expect((await ask('kernel', { file, ...row })).acrossTargets).toContainEqual(row);
        described++;
      }
    }
    expect(described).toBeGreaterThan(100);
  });

  test('leaves unknown figures out, and sorts them last both ways', async () => {
    const folder = scratchFolder();
    const members = ['co/handwritten.co', 'spill/spill.co'].map((name) => fs.readFileSync(sample(name)));
    const header = (size, index) => `${`m${index}.co/`.padEnd(48)}${String(size).padEnd(10)}\`\n`;
    const parts = members.flatMap((bytes, index) => [Buffer.from(header(bytes.length, index)), bytes]);
    fs.writeFileSync(`${folder}/both.a`, Buffer.concat([Buffer.from('!<arch>\n'), ...parts]));
    for (const descending of [true, false]) {
      const { rows } = await kernelsOf(`${folder}/both.a`, { sort: { by: 'vgprSpills', descending } });
      expect([typeof rows[0].vgprSpills, typeof rows.at(-1).vgprSpills]).toEqual(['number', 'undefined']);
    }
  });

  test('reads a rewritten file anew, and says when a kernel is gone', async () => {
    const file = compileKernels(`${scratchFolder()}/k.hsaco`, ['one', 'two']);
    expect((await kernelsOf(file)).total).toBe(2);
    compileKernels(file, ['three'], 'gfx1100');
    expect((await kernelsOf(file)).rows).toMatchObject([{ title: 'three', target: 'gfx1100' }]);
    await expect(ask('kernel', { file, object: 0, kernel: 1 })).rejects.toThrow('no longer holds this kernel');
    fs.rmSync(file);
    await expect(kernelsOf(file)).rejects.toThrow('no such file');
  });

  test('keeps a formula as text in a CSV', async () => {
    const file = compileKernels(`${scratchFolder()}/k.hsaco`, ['=1+1']);
    await ask('writeKernels', { file, format: 'csv', destination: `${file}.csv` });
    expect(fs.readFileSync(`${file}.csv`, 'utf8').split('\r\n')[1]).toContain(",'=1+1,'=1+1,");
  });

  test('extracts an object that reads as it did in its bundle', async () => {
    const file = sample('fat/libcompressed.so');
    const destination = `${scratchFolder()}/${await ask('objectFileName', { file, object: 1 })}`;
    await ask('writeObject', { file, object: 1, destination });
    const inside = (await kernelsOf(file, { object: 1 })).rows;
    expect(inside.length).toBeGreaterThan(0);
    expect((await kernelsOf(destination)).rows).toEqual(inside.map((row) => ({ ...row, object: 0 })));
  });

  test('a failed write names the file and leaves nothing behind', async () => {
    const folder = scratchFolder({ 'taken/keep': '' });
    const writing = ask('writeObject', { file: sample('co/v6.co'), object: 0, destination: `${folder}/taken` });
    await expect(writing).rejects.toThrow(`cannot write ${folder}/taken`);
    expect(fs.readdirSync(folder)).toEqual(['taken']);
  });

  test('says whether a file runs on a card, with and without an override', async () => {
    const file = compileKernels(`${scratchFolder()}/k.hsaco`, ['k'], 'gfx1030');
    const { gpu } = await ask('runsOn', { file });
    const sibling = gpu.choices.find(({ label }) => label.endsWith('(gfx1031)')).value;
    expect(await ask('runsOn', { file, gpu: sibling })).toMatchObject({
      status: 'error',
      targets: [{ loaded: false }],
    });
    expect(await ask('runsOn', { file, gpu: sibling, override: '10.3.0' })).toMatchObject({
      status: 'ok',
      targets: [{ loaded: true }],
    });
  });

  test.each([
    { versions: ['5.7.1'], status: 'error' },
    { versions: ['5.7.1', '7.0.2'], status: 'ok' },
  ])(
    "holds a file against the runtime's age only where there is one install: $versions",
    async ({ versions, status }) => {
      const profile = JSON.parse(fs.readFileSync('examples/machines/workstation.json', 'utf8'));
      const installs = versions.map((version, index) => ({ ...profile.installs[index], version }));
      const root = scratchFolder({
        'machine.json': JSON.stringify({ ...profile, installs }),
        '.rocm-lens.json': JSON.stringify({ version: 1, machines: [{ profile: 'machine.json' }] }),
      });
      const file = compileKernels(`${root}/k.hsaco`, ['k'], 'gfx1031');
      expect(await ask('runsOn', { file, roots: [root] })).toMatchObject({ status });
    },
  );
});
