import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { packNumbers, unpackNumbers } from '../../src/base/packed-numbers';
import { placeAt } from '../../src/webview/pressure/curve';
import { layoutOf, PLOT } from '../../src/webview/pressure/layout';
import { movedByKey, pointedAt } from '../../src/webview/pressure/pointing';
import { Scale, View } from '../../src/webview/pressure/scale';
import { bars, columnHeights, markExtents, rangeExtents, stepLine } from '../../src/webview/pressure/shapes';

const SEEDED = { seed: 16, numRuns: 200 };
const LONG = 300_000;

/** Ten or eleven live registers throughout, and 200 at one instruction. */
function curveOf(length, peakAt, marks = {}) {
  const zeros = new Float64Array(length);
  const vgprs = zeros.map((_, at) => (at === peakAt ? 200 : 10 + (at % 2)));
  const kinds = ['store', 'reload', 'private', 'sgpr'].map((kind) => [kind, Float64Array.from(marks[kind] ?? [])]);
  const series = { vgprs, agprs: zeros, sgprs: zeros, files: zeros, lines: zeros };
  const addresses = zeros.map((_, at) => 0x1000 + 4 * at);
  return { ...series, addresses, length, fileNames: [], marks: Object.fromEntries(kinds), peak: { at: peakAt } };
}

const whole = ({ length }, width) => new Scale({ start: 0, end: length }, width);
const loopOf = (depth, ...ranges) => ({ depth, ranges, place: { at: ranges[0].start } });

describe('packed numbers', () => {
  test('come back as they were, through JSON', () => {
    const value = fc.oneof(fc.nat(2), fc.nat(600), fc.integer({ min: 0, max: 2 ** 50 }));
    fc.assert(
      fc.property(fc.array(value, { maxLength: 80 }), (values) => {
        expect([...unpackNumbers(JSON.parse(JSON.stringify(packNumbers(values))))]).toEqual(values);
      }),
      SEEDED,
    );
  });

  test('take a character for a small step, and a few for any run', () => {
    expect(packNumbers(Array.from({ length: 1000 }, (_, at) => 8 * at + 4)).text).toHaveLength(1000);
    expect(packNumbers(Array(LONG).fill(0)).text).toHaveLength(5);
  });
});

describe('drawing', () => {
  test('each instruction is in exactly one column', () => {
    const size = fc.integer({ min: 1, max: 700 });
    fc.assert(
      fc.property(fc.nat(LONG), size, size, (start, span, width) => {
        const scale = new Scale({ start, end: start + span }, width);
        const owners = Array.from({ length: scale.columns }, (_, column) => {
          const range = scale.rangeOf(column);
          return Array(range.end - range.start).fill(column);
        });
        expect(owners.flat()).toEqual(Array.from({ length: span }, (_, offset) => scale.columnOf(start + offset)));
        expect(owners.filter(({ length }) => length === 0)).toEqual([]);
      }),
      SEEDED,
    );
  });

  test.each([0, 123_457, LONG - 1])('a lone peak and a lone spill at %i of 300,000 are drawn', (at) => {
    const curve = curveOf(LONG, at, { store: [at] });
    const scale = whole(curve, 333);
    const column = scale.columnOf(at);
    expect(columnHeights(curve.vgprs, scale)).toEqual(Array(333).fill(11).with(column, 200));
    expect(stepLine(curve.vgprs, scale, (count) => count).length).toBeLessThan(40);
    expect(bars(markExtents(curve.marks.store, scale), 0, 9)).toBe(`M${column} 0H${column + 2}v9H${column}z`);
  });

  test('loops are cut to the view, neighbours stay apart, and thousands make one bar', () => {
    const ranges = [0, 50, 150, 400].map((start, index, all) => ({ start, end: all[index + 1] ?? 500 }));
    expect(bars(rangeExtents(ranges, new Scale({ start: 100, end: 200 }, 100)), 0, 9)).toBe(
      'M0 0H49v9H0zM50 0H99v9H50z',
    );
    const sharing = [
      { start: 0, end: 505 },
      { start: 505, end: 1000 },
    ];
    expect(bars(rangeExtents(sharing, whole({ length: 1000 }, 100)), 0, 9)).toBe('M0 0H49v9H0zM50 0H99v9H50z');
    const many = Array.from({ length: 5000 }, (_, at) => ({ start: at * 60, end: at * 60 + 9 }));
    expect(bars(rangeExtents(many, whole({ length: LONG }, 500)), 0, 9)).toBe('M0 0H501v9H0z');
  });

  test('the budget is on the axis, unless it would flatten the curve', () => {
    const curve = curveOf(9, 4);
    expect(layoutOf(curve, [], 256, false).ticks).toEqual([0, 64, 128, 192, 256]);
    expect(layoutOf(curve, [], 128, false).y(200)).toBe(PLOT.top);
    expect(layoutOf(curveOf(9, -1), [], 512, false).most).toBeLessThan(20);
  });

  test('there is a lane for what the kernel has, and no other', () => {
    const curve = curveOf(99, 4, { reload: [5], sgpr: [6] });
    const loops = [loopOf(2, { start: 3, end: 9 }), loopOf(1, { start: 1, end: 20 })];
    const labels = layoutOf(curve, loops, null, false).lanes.map(({ label }) => label);
    expect(labels).toEqual(['Reloads', 'SGPR', 'Loops', 'depth 2']);
  });
});

describe('the view', () => {
  test('zooms around an instruction, and back to the whole', () => {
    const view = new View(1000).zoomed(10, 900);
    expect(view.range).toEqual({ start: 810, end: 910 });
    expect(view.zoomed(0, 900).range).toEqual({ start: 0, end: 1000 });
    expect(view.zoomed(1e9, 900)).toMatchObject({ isClosest: true, span: 16 });
  });

  test('stays inside a kernel of any length, and can show any instruction', () => {
    const step = fc.tuple(fc.constantFrom(0, 0.5, 1.07, 2, 50), fc.integer({ min: -LONG, max: LONG }));
    fc.assert(
      fc.property(fc.integer({ min: 1, max: LONG }), fc.array(step), fc.nat(), (total, steps, seed) => {
        const at = seed % total;
        const view = steps.reduce((old, [factor, by]) => old.zoomed(factor, at).moved(by / 7), new View(total));
        const { start, end } = view.showing(at).range;
        expect([0 <= start, start <= at, at < end, end <= total]).toEqual([true, true, true, true]);
      }),
      SEEDED,
    );
  });
});

describe('pointing', () => {
  const curve = curveOf(LONG, 100_001, { store: [7, 200_123], reload: [250_000] });
  const loop = loopOf(1, { start: 30_000, end: 30_010 }, { start: 60_000, end: 90_000 });
  const { lanes } = layoutOf(curve, [loop], 256, false);
  const scale = whole(curve, 600);
  const point = (at, pixels, y, within = scale) => pointedAt(curve, lanes, within, within.middleOf(at) + pixels, y);

  test('near the peak, a lone spill or a thin loop means that', () => {
    expect(point(100_001, 3, 50).place.at).toBe(100_001);
    expect(point(200_123, -3, lanes[0].top + 5).place.at).toBe(200_123);
    expect(point(200_123, -9, lanes[0].top + 5).place.at).toBeLessThan(197_000);
    expect(point(30_000, 3, lanes[2].top + 5).loop).toBe(loop);
    expect(point(75_000, 0, lanes[2].top + 5).place.at).toBe(30_000);
    expect(point(45_000, 0, lanes[2].top + 5).loop).toBeUndefined();
  });

  test("zoomed in, the peak's neighbour can be hit", () => {
    expect(point(100_002, -2, 50, new Scale({ start: 99_950, end: 100_070 }, 600)).place.at).toBe(100_002);
  });

  test.each([
    [5, 'ArrowRight', false, 505],
    [5, 'ArrowRight', true, 6],
    [5, 'ArrowLeft', false, 0],
    [5, 'PageDown', false, 30_005],
    [5, 'End', false, LONG - 1],
    [5, 'p', false, 100_001],
    [7, 'n', false, 200_123],
    [200_123, 'n', false, 250_000],
    [250_000, 'n', false, 250_000],
    [250_000, 'N', true, 200_123],
    [5, 'Tab', false, undefined],
  ])('from %i, %s (with Shift: %s) goes to %s', (from, key, shiftKey, to) => {
    expect(movedByKey(curve, lanes, scale, from, { key, shiftKey })).toBe(to);
  });

  test('a place is named by its line, also from a build on Windows, or else by its address', () => {
    const built = { ...curve, fileNames: ['C:\\src\\k.hip'], files: [1, 0], lines: [12, 0] };
    expect([0, 1].map((at) => placeAt(built, at).name)).toEqual(['k.hip:12', '0x1004']);
  });
});
