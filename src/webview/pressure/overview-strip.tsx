import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Curve } from './curve';
import { PLOT } from './layout';
import { Scale, type View } from './scale';
import { areaUnder, bars, markExtents, rangeExtents, stepLine } from './shapes';

const HEIGHT = 20;
const SPILLS_HEIGHT = 3;

interface Props {
  curve: Curve;
  width: number;
  view: View;
  onView: (view: View) => void;
}

/** The whole kernel in small, as the scroll bar of a chart that is zoomed in. The chart's keys do the same. */
export function OverviewStrip({ curve, width, view, onView }: Props): JSX.Element {
  const { scale, area, spills } = useMemo(() => {
    const scale = new Scale({ start: 0, end: curve.length }, width);
    const peak = curve.vgprs[curve.peak.at] || 1;
    const line = stepLine(curve.vgprs, scale, (count) => Math.round(HEIGHT - ((HEIGHT - 2) * count) / peak));
    const extents = [curve.marks.store, curve.marks.reload].flatMap((marks) => markExtents(marks, scale));
    return { scale, area: areaUnder(line, HEIGHT), spills: bars(extents, HEIGHT - SPILLS_HEIGHT, SPILLS_HEIGHT) };
  }, [curve, width]);
  const follow = (event: PointerEvent): void => {
    const strip = event.currentTarget as SVGElement;
    if (event.type === 'pointerdown') strip.setPointerCapture(event.pointerId);
    if (!strip.hasPointerCapture(event.pointerId)) return;
    const x = event.clientX - strip.getBoundingClientRect().left - PLOT.left;
    onView(view.centredOn((x / width) * curve.length));
  };
  return (
    <svg class="strip" height={HEIGHT} aria-hidden onPointerDown={follow} onPointerMove={follow}>
      <g transform={`translate(${PLOT.left})`}>
        <text x={-6} y={14} text-anchor="end">
          Kernel
        </text>
        <path class="area vgprs" d={area} />
        <path class="marks" d={spills} />
        <path class="window" d={bars(rangeExtents([view.range], scale), 0.5, HEIGHT - 1)} />
      </g>
    </svg>
  );
}
