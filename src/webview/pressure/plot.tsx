import type { JSX } from 'preact';
import type { HotLoop } from '../../protocol/inspector';
import type { Curve } from './curve';
import { type Lane, LANE_HEIGHT, type Layout } from './layout';
import type { Scale } from './scale';
import { areaUnder, bars, markExtents, rangeExtents, stepLine } from './shapes';

const BAR_HEIGHT = LANE_HEIGHT - 2;
/** Generous, for the chart's small type. */
const CHARACTER_WIDTH = 6.5;
const LABEL_ROOM = 190;
const LABEL_HEIGHT = 18;

interface Props {
  curve: Curve;
  layout: Layout;
  scale: Scale;
  budget: number | null;
  withSgprs: boolean;
}

/** All of the chart that stays as it is while the pointer moves. */
export function Plot({ curve, layout, scale, budget, withSgprs }: Props): JSX.Element {
  const { y, ticks, lanes } = layout;
  const vgprs = stepLine(curve.vgprs, scale, y);
  return (
    <g>
      {ticks.map((tick) => (
        <>
          <path class="rule" d={`M0 ${y(tick)}H${scale.width}`} />
          <text x={-6} y={y(tick) + 3} text-anchor="end">
            {tick}
          </text>
        </>
      ))}
      <path class="area vgprs" d={areaUnder(vgprs, y(0))} />
      {curve.hasAgprs && <path class="area agprs" d={areaUnder(stepLine(curve.agprs, scale, y), y(0))} />}
      <path class="line vgprs" d={vgprs} />
      {withSgprs && <path class="line sgprs" d={stepLine(curve.sgprs, scale, y)} />}
      <Limits curve={curve} layout={layout} scale={scale} budget={budget} />
      {lanes.map((lane) => (
        <g key={lane.label} class={`lane ${lane.kind}`}>
          <text x={-6} y={lane.top + 10} text-anchor="end">
            {lane.label}
          </text>
          <rect class="track" y={lane.top} width={scale.width} height={BAR_HEIGHT} />
          {lane.kind === 'loops' ? (
            <Loops lane={lane} scale={scale} />
          ) : (
            <path class="marks" d={bars(markExtents(curve.marks[lane.kind], scale), lane.top, BAR_HEIGHT)} />
          )}
        </g>
      ))}
    </g>
  );
}

/** The peak and the budget. They often meet, so the budget's label takes the end that the peak is far from. */
function Limits({ curve, layout: { y, most }, scale, budget }: Omit<Props, 'withSgprs'>): JSX.Element {
  const { at } = curve.peak;
  const peak = curve.vgprs[at] ?? 0;
  const x = scale.extentOf({ start: at, end: at + 1 }) && scale.middleOf(at);
  const isAtRight = x !== undefined && x > scale.width - LABEL_ROOM && x > scale.width / 2;
  const isOffScale = budget !== null && budget > most;
  const isNearBudget = budget !== null && budget > peak && !isOffScale && y(peak) - y(budget) < LABEL_HEIGHT;
  return (
    <>
      {budget !== null && !isOffScale && <path class="budget" d={`M0 ${y(budget)}H${scale.width}`} />}
      {budget !== null && (
        <text
          class="budget"
          x={isAtRight ? 0 : scale.width}
          y={y(Math.min(budget, most)) - 6}
          text-anchor={isAtRight ? 'start' : 'end'}
        >
          budget {budget}
          {isOffScale && ' ↑'}
        </text>
      )}
      {x !== undefined && (
        <>
          <circle class="peak" cx={x} cy={y(peak)} r={3} />
          <text
            class="peak"
            x={x + (isAtRight ? -5 : 5)}
            y={y(isNearBudget ? budget : peak) - 6}
            text-anchor={isAtRight ? 'end' : 'start'}
          >
            peak {peak}
          </text>
        </>
      )}
    </>
  );
}

function Loops({ lane: { loops, top }, scale }: { lane: Lane & { kind: 'loops' }; scale: Scale }): JSX.Element {
  const spills = ({ stores, reloads }: HotLoop): boolean => stores + reloads > 0;
  const barsOf = (some: readonly HotLoop[]): string =>
    bars(
      some.flatMap(({ ranges }) => rangeExtents(ranges, scale)),
      top,
      BAR_HEIGHT,
    );
  const labels = loops.flatMap(({ ranges, place: { name } }) => {
    const room = rangeExtents(ranges, scale).find(
      ([left, right]) => right - left > (name.length + 1) * CHARACTER_WIDTH,
    );
    return room ? [{ name, x: room[0] + 4 }] : [];
  });
  return (
    <>
      <path class="loop" d={barsOf(loops.filter((loop) => !spills(loop)))} />
      <path class="loop spilling" d={barsOf(loops.filter(spills))} />
      {labels.map(({ name, x }) => (
        <text class="name" x={x} y={top + 9.5}>
          {name}
        </text>
      ))}
    </>
  );
}
