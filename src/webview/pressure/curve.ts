import { countBefore } from '../../base/lists';
import { unpackNumbers } from '../../base/packed-numbers';
import { hex } from '../../base/prose';
import type { InstructionRange, PressureMark, PressureCurve, PressurePlace } from '../../protocol/inspector';
import { fileName } from '../format';

export interface Curve extends Readonly<Record<keyof PressureCurve['series'], Float64Array>> {
  readonly length: number;
  readonly fileNames: readonly string[];
  readonly hasAgprs: boolean;
  readonly marks: Readonly<Record<PressureMark, Float64Array>>;
  readonly peak: PressurePlace;
}

function unpackEach<Key extends string>(
  packed: Readonly<Record<Key, PressureCurve['marks'][PressureMark]>>,
): Record<Key, Float64Array> {
  const keys = Object.keys(packed) as Key[];
  return Object.fromEntries(keys.map((key) => [key, unpackNumbers(packed[key])])) as Record<Key, Float64Array>;
}

export function unpackCurve({ series, files, marks, peak }: PressureCurve): Curve {
  const values = unpackEach(series);
  const hasAgprs = values.agprs.some(Boolean);
  return { ...values, length: series.vgprs.length, fileNames: files, hasAgprs, marks: unpackEach(marks), peak };
}

export function placeAt({ addresses, files, fileNames, lines }: Curve, at: number): PressurePlace {
  const [file, line = 0] = [fileNames[(files[at] ?? 0) - 1], lines[at]];
  if (file === undefined) return { at, name: hex(addresses[at] ?? 0), source: null };
  return { at, name: `${fileName(file.replaceAll('\\', '/'))}:${line}`, source: { file, line } };
}

/** How many of the sorted `marks` come before an instruction. */
export function marksBefore(marks: Float64Array, at: number): number {
  return countBefore(marks, (mark) => mark < at);
}

export function marksIn(marks: Float64Array, { start, end }: InstructionRange): Float64Array {
  return marks.subarray(marksBefore(marks, start), marksBefore(marks, end));
}

/** The first instruction of a range that has the range's highest value. */
export function highestIn(values: Float64Array, { start, end }: InstructionRange): number {
  let highest = start;
  for (let at = start + 1; at < end; at++) if ((values[at] as number) > (values[highest] as number)) highest = at;
  return highest;
}
