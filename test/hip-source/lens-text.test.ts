import { describe, expect, test } from 'vitest';
import { findKernelDefinitions } from '../../src/core';
import { buildsOfBuffer, lensTexts } from '../../src/extension/hip-source/lens-text';
import { movedLines } from '../../src/extension/hip-source/moved-lines';

const build = (target, figures = {}, rest = {}) => ({
  file: '/w/app',
  builtMs: 0,
  id: { target, name: 'k' },
  title: 'k',
  instantiations: 1,
  evidence: 'lines',
  figures: { vgprs: 8, vgprSpills: 0, sgprSpills: 0, scratch: 0, occupancy: 8, maxOccupancy: 8, ...figures },
  ...rest,
});
const titles = (targets, context = {}) =>
  lensTexts(targets, { path: '/w/k.hip', nameOf: String, ...context }).map(({ title }) => title);

describe('a lens', () => {
  test('offers only to analyze when there is no build', () =>
    expect(titles([], { isDirty: true })).toEqual(['Analyze kernels']));

  test('puts the worst target first, and joins those that agree', () => {
    const spilling = build(
      'gfx906',
      { vgprs: 64, vgprSpills: 30, scratch: 120, occupancy: 4, maxOccupancy: 10 },
      { instantiations: 2 },
    );
    expect(titles([build('gfx90a'), spilling, build('gfx942')])).toEqual([
      'gfx906 (worst of 2): 64 VGPRs, 30 spills, occupancy 4/10',
      'gfx90a, gfx942: 8 VGPRs, no spills, occupancy 8/8',
      'Analyze',
    ]);
  });

  test('leaves out what the binary does not say, and folds many targets', () => {
    expect(titles([build('gfx9999', { vgprSpills: undefined, occupancy: undefined, scratch: 16 })])[0]).toBe(
      'gfx9999: 8 VGPRs, 16 B scratch',
    );
    expect(titles([1, 2, 3, 4, 5].map((vgprs) => build(`gfx${vgprs}`, { vgprs })))[2]).toBe('3 more targets');
  });

  test.each([
    [{ changed: '/w/k.hip' }, {}, 'Build is older than the source: analyze'],
    [{ changed: '/w/tile.h' }, {}, 'Build is older than tile.h: analyze'],
    [{}, { isDirty: true }, 'Edited since the build: analyze'],
  ])('says that it is outdated: %j %j', (rest, context, expected) =>
    expect(titles([build('gfx90a', {}, rest)], context)[0]).toBe(expected),
  );

  test('stays with its kernel while the buffer is edited', () => {
    const kernels = (...heads) => findKernelDefinitions(heads.map((head) => `__global__ void ${head} {}`).join('\n'));
    const saved = kernels('a(int)', 'a(float)', 'b(int)', 'c(int)').map((definition, index) => ({
      definition,
      targets: [index],
    }));
    expect(buildsOfBuffer(kernels('renamed(int)', 'b(int, int)', 'a(float)', 'a(char)'), saved)).toEqual([
      [],
      [2],
      [1],
      [],
    ]);
  });
});

describe('a mark on line 5, of 10 characters', () => {
  const edit = ([line, character, endLine = line, endCharacter = character], text) => ({
    range: { start: { line, character }, end: { line: endLine, character: endCharacter } },
    text,
  });

  test.each([
    [[2, 3], 'a\r\nb\r\n', 7],
    [[5, 0], 'new\n', 6],
    [[3, 0, 5, 0], '', 3],
    [[5, 10], '\n  ', 5],
    [[6, 0, 9, 0], '', 5],
    [[4, 7], 'x', 5],
    [[5, 4], 'x', undefined],
    [[5, 0], '// ', undefined],
    [[5, 4], '\n', undefined],
    [[4, 7, 5, 0], '', undefined],
    [[5, 0, 6, 0], '', undefined],
    [[0, 0, 20, 0], 'all new\n', undefined],
  ])('after %j becomes %j is on line %s', (range, text, expected) => {
    expect(movedLines([{ line: 5, length: 10 }], [edit(range, text)])[0]?.line).toBe(expected);
  });

  test('follows several cursors', () => {
    expect(
      movedLines([{ line: 5, length: 10 }], [edit([8, 0], '\n'), edit([4, 0], '\n'), edit([1, 0], '\n')])[0].line,
    ).toBe(7);
  });
});
