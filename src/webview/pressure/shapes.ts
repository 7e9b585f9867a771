// SVG paths whose size depends on the width of the chart, and not on the length of the kernel.
import type { InstructionRange } from '../../protocol/inspector';
import { highestIn, marksIn } from './curve';
import type { Scale } from './scale';

const THINNEST_BAR = 2;

type Extent = [left: number, right: number];

/** The highest value of each column, so that no peak is lost. */
export function columnHeights(values: Float64Array, scale: Scale): number[] {
  return Array.from({ length: scale.columns }, (_, column) => values[highestIn(values, scale.rangeOf(column))] ?? 0);
}

export function stepLine(values: Float64Array, scale: Scale, y: (value: number) => number): string {
  const heights = columnHeights(values, scale);
  const steps = heights.map((height, column) =>
    column > 0 && height !== heights[column - 1] ? `H${scale.leftOf(column)}V${y(height)}` : '',
  );
  return `M0 ${y(heights[0] ?? 0)}${steps.join('')}H${scale.width}`;
}

export function areaUnder(line: string, bottom: number): string {
  return `${line}V${bottom}H0z`;
}

/** Of the columns that hold a mark. */
export function markExtents(marks: Float64Array, scale: Scale): Extent[] {
  const extents: Extent[] = [];
  for (let column = 0; column < scale.columns; column++) {
    if (marksIn(marks, scale.rangeOf(column)).length > 0)
      extents.push([scale.leftOf(column), scale.leftOf(column + 1)]);
  }
  return extents;
}

export function rangeExtents(ranges: readonly InstructionRange[], scale: Scale): Extent[] {
  return ranges.map((range) => scale.extentOf(range)).filter((extent) => extent !== undefined);
}

/** A lone one is wide enough to see, wide neighbours have a gap between them, and thin ones merge. */
export function bars(extents: readonly Extent[], top: number, height: number): string {
  const merged: Extent[] = [];
  for (const [left, right] of extents.toSorted(([a], [b]) => a - b)) {
    const end = right - left > 2 * THINNEST_BAR ? right - 1 : Math.max(right, left + THINNEST_BAR);
    const last = merged.at(-1);
    if (last && left <= last[1]) last[1] = Math.max(last[1], end);
    else merged.push([left, end]);
  }
  return merged.map(([left, right]) => `M${left} ${top}H${right}v${height}H${left}z`).join('');
}
