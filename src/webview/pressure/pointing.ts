// Which instruction the pointer or a key means.
import type { HotLoop, PressurePlace } from '../../protocol/inspector';
import { type Curve, highestIn, marksBefore, marksIn, placeAt } from './curve';
import { type Lane, LANE_HEIGHT } from './layout';
import { clamp, type Scale } from './scale';

/** In pixels. A hand cannot hit a single column. */
const REACH = 4;
const STEPS_IN_VIEW = 10;

export interface Pointed {
  readonly place: PressurePlace;
  /** Set when the loop is meant, and the place is its header. */
  readonly loop?: HotLoop;
}

function nearestOf(candidates: Iterable<number>, scale: Scale, x: number): number | undefined {
  let [nearest, least] = [undefined as number | undefined, Infinity];
  for (const at of candidates) {
    const distance = Math.abs(scale.middleOf(at) - x);
    if (distance < least) [nearest, least] = [at, distance];
  }
  return nearest;
}

function loopNear(loops: readonly HotLoop[], scale: Scale, x: number): HotLoop | undefined {
  const within = (pixels: number): HotLoop | undefined => {
    const { start, end } = scale.near(x, pixels);
    return loops.find(({ ranges }) => ranges.some((range) => range.start < end && start < range.end));
  };
  return within(0) ?? within(REACH);
}

/** In a lane, its nearest mark or loop. On the curve, the instruction that gives the column its height. */
export function pointedAt(curve: Curve, lanes: readonly Lane[], scale: Scale, x: number, y: number): Pointed {
  const lane = lanes.find(({ top }) => top <= y && y < top + LANE_HEIGHT);
  const loop = lane?.kind === 'loops' ? loopNear(lane.loops, scale, x) : undefined;
  if (loop) return { place: loop.place, loop };
  // Where instructions are wide enough to hit, none may hide its neighbour.
  const near = scale.near(x, scale.width / scale.columns >= REACH ? 0 : REACH);
  const targets = lane && lane.kind !== 'loops' ? curve.marks[lane.kind] : Float64Array.of(curve.peak.at);
  const at = nearestOf(marksIn(targets, near), scale, x) ?? highestIn(curve.vgprs, scale.near(x, 0));
  return { place: placeAt(curve, at) };
}

function nextMark({ marks }: Curve, lanes: readonly Lane[], from: number, isBack: boolean): number {
  const found = lanes.flatMap(({ kind }) => {
    if (kind === 'loops') return [];
    return marks[kind][isBack ? marksBefore(marks[kind], from) - 1 : marksBefore(marks[kind], from + 1)] ?? [];
  });
  return found.length === 0 ? from : (isBack ? Math.max : Math.min)(...found);
}

/** Where a key takes the cursor; undefined for a key that does not move it. */
export function movedByKey(
  curve: Curve,
  lanes: readonly Lane[],
  { range, columns }: Scale,
  from: number,
  { key, shiftKey }: Pick<KeyboardEvent, 'key' | 'shiftKey'>,
): number | undefined {
  const span = range.end - range.start;
  const [step, page] = [shiftKey ? 1 : Math.ceil(span / columns), Math.ceil(span / STEPS_IN_VIEW)];
  const to = {
    arrowleft: from - step,
    arrowright: from + step,
    pageup: from - page,
    pagedown: from + page,
    home: 0,
    end: curve.length,
    p: curve.peak.at,
    n: nextMark(curve, lanes, from, shiftKey),
  }[key.toLowerCase()];
  return to === undefined ? undefined : clamp(to, 0, curve.length - 1);
}
