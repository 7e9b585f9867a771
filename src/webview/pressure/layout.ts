import type { HotLoop, PressureMark } from '../../protocol/inspector';
import { type Curve, highestIn } from './curve';

export const PLOT = { left: 58, right: 4, top: 18, bottom: 128 };
export const LANE_HEIGHT = 14;
const LANES_TOP = PLOT.bottom + 8;
/** Deeper loops are in the table only. */
const DEEPEST_LANE = 6;
/** A budget this many times the peak would flatten the curve. */
const FAR_BUDGET = 3;

export const MARK_NAMES: Readonly<Record<PressureMark, { readonly lane: string; readonly one: string }>> = {
  store: { lane: 'Spills', one: 'spill' },
  reload: { lane: 'Reloads', one: 'reload' },
  private: { lane: 'Private', one: 'private array or stack' },
  sgpr: { lane: 'SGPR', one: 'SGPR spill or reload' },
};
export const MARK_KINDS = Object.keys(MARK_NAMES) as PressureMark[];

type LaneContent = { readonly kind: PressureMark } | { readonly kind: 'loops'; readonly loops: readonly HotLoop[] };

/** A row under the curve. */
export type Lane = LaneContent & { readonly label: string; readonly top: number };

export interface Layout {
  readonly lanes: readonly Lane[];
  readonly height: number;
  /** The count of registers at the top of the plot. */
  readonly most: number;
  readonly ticks: readonly number[];
  readonly y: (registers: number) => number;
}

function lanesOf({ marks }: Curve, loops: readonly HotLoop[]): Lane[] {
  const byDepth = Array.from({ length: DEEPEST_LANE }, (_, index) => ({
    kind: 'loops' as const,
    label: index === 0 ? 'Loops' : `depth ${index + 1}`,
    loops: loops.filter(({ depth }) => depth === index + 1),
  }));
  const kinds = MARK_KINDS.filter((kind) => marks[kind].length > 0);
  return [
    ...kinds.map((kind) => ({ kind, label: MARK_NAMES[kind].lane })),
    ...byDepth.filter((lane) => lane.loops.length > 0),
  ].map((lane, index) => ({ ...lane, top: LANES_TOP + index * LANE_HEIGHT }));
}

export function layoutOf(curve: Curve, loops: readonly HotLoop[], budget: number | null, withSgprs: boolean): Layout {
  const highest = (values: Float64Array): number => values[highestIn(values, { start: 0, end: curve.length })] ?? 0;
  const peak = Math.max(4, highest(curve.vgprs), withSgprs ? highest(curve.sgprs) : 0);
  const most = budget !== null && budget <= peak * FAR_BUDGET ? Math.max(peak, budget) : Math.ceil(peak * 1.2);
  const step = 2 ** Math.ceil(Math.log2(most / 4));
  const lanes = lanesOf(curve, loops);
  return {
    lanes,
    height: LANES_TOP + lanes.length * LANE_HEIGHT,
    most,
    ticks: Array.from({ length: Math.floor(most / step) + 1 }, (_, index) => index * step),
    y: (registers) => Math.round(10 * (PLOT.bottom - ((PLOT.bottom - PLOT.top) * registers) / most)) / 10,
  };
}
