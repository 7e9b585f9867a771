import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { KernelRef, PressureReport } from '../../protocol/inspector';
import { useSaved } from '../saved-state';
import { Controls, ZOOM_STEP } from './controls';
import { type Curve, placeAt } from './curve';
import { type Layout, layoutOf, PLOT } from './layout';
import { OverviewStrip } from './overview-strip';
import { Plot } from './plot';
import { movedByKey, type Pointed, pointedAt } from './pointing';
import { describePointed, InstructionText } from './read-out';
import { Scale, View } from './scale';
import { bars, rangeExtents } from './shapes';
import { useGestures } from './use-gestures';

const ZOOM_KEYS: Partial<Record<string, number>> = { '+': ZOOM_STEP, '=': ZOOM_STEP, '-': 1 / ZOOM_STEP, '0': 0 };
const POINTER_HELP = 'Click to go to an instruction. Drag across a part, or hold Ctrl and scroll, to zoom.';
const KEY_HELP = 'Keys: arrows move, P peak, N next mark, + − 0 zoom, Enter goes there.';

interface Props {
  kernel: KernelRef;
  report: PressureReport;
  curve: Curve;
  /** What was last gone to, or reached by the keys. */
  chosen: Pointed | undefined;
  /** The row of a table that is under the pointer. */
  previewed: Pointed | undefined;
  onChoose: (pointed: Pointed) => void;
  onOpen: (pointed: Pointed) => void;
}

export function Chart({ kernel, report, curve, chosen, previewed, onChoose, onOpen }: Props): JSX.Element {
  const { loops, budget } = report;
  const { chartSgprs: withSgprs = false } = useSaved();
  const frame = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(1);
  const [view, setView] = useState(new View(curve.length));
  const [pointer, setPointer] = useState<[x: number, y: number]>();
  useLayoutEffect(() => {
    const element = frame.current as HTMLElement;
    const measure = (): void => setWidth(Math.max(1, element.clientWidth - PLOT.left - PLOT.right));
    const observer = new ResizeObserver(measure);
    measure();
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  useEffect(() => void (chosen && !pointer && setView((old) => old.showing(chosen.place.at))), [chosen]);

  const { start, end } = view.range;
  const layout = useMemo(() => layoutOf(curve, loops, budget, withSgprs), [curve, withSgprs]);
  const scale = useMemo(() => new Scale({ start, end }, width), [start, end, width]);
  const plot = useMemo(
    () => <Plot curve={curve} layout={layout} scale={scale} budget={budget} withSgprs={withSgprs} />,
    [layout, scale],
  );
  const under = (x: number, y: number): Pointed => pointedAt(curve, layout.lanes, scale, x, y);
  const shown = (pointer && under(...pointer)) ?? previewed ?? chosen;
  const cursor = shown ?? { place: curve.peak };
  const zoom = (factor: number): void => setView((old) => old.zoomed(factor, cursor.place.at));
  const { dragged, handlers } = useGestures(scale, {
    onView: setView,
    onPoint: (x, y) => setPointer([x, y]),
    onClick: (x, y) => onOpen(under(x, y)),
  });

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [to, factor] = [movedByKey(curve, layout.lanes, scale, cursor.place.at, event), ZOOM_KEYS[event.key]];
    if (event.key === 'Enter') onOpen(cursor);
    else if (to !== undefined) onChoose({ place: placeAt(curve, to) });
    else if (factor !== undefined) {
      onChoose(cursor);
      zoom(factor);
    } else return;
    setPointer(undefined);
    event.preventDefault();
  };

  const description = describePointed(curve, loops, cursor);
  return (
    <figure class="chart">
      <Controls curve={curve} view={view} withSgprs={withSgprs} onZoom={zoom} />
      <div
        ref={frame}
        class="frame"
        role="slider"
        tabIndex={0}
        aria-label="Live registers along the kernel"
        aria-description={KEY_HELP}
        aria-valuemin={1}
        aria-valuemax={curve.length}
        aria-valuenow={cursor.place.at + 1}
        aria-valuetext={description}
        onKeyDown={onKeyDown}
        onPointerLeave={() => setPointer(undefined)}
        {...handlers}
      >
        <svg height={layout.height} aria-hidden>
          <g transform={`translate(${PLOT.left})`}>
            {plot}
            {shown && <Cursor curve={curve} layout={layout} scale={scale} pointed={shown} />}
            {dragged && <path class="window" d={bars([dragged], PLOT.top, layout.height - PLOT.top)} />}
          </g>
        </svg>
      </div>
      {!view.isWhole && <OverviewStrip curve={curve} width={width} view={view} onView={setView} />}
      <figcaption>
        <div class="read-out">
          <p>{shown ? description : `Peak at ${description}`}</p>
          <p class="muted">
            {!shown
              ? POINTER_HELP
              : (shown.loop?.mix ?? <InstructionText key={curve} kernel={kernel} curve={curve} at={shown.place.at} />)}
          </p>
        </div>
        <p class="muted keys">{KEY_HELP}</p>
      </figcaption>
    </figure>
  );
}

function Cursor(props: { curve: Curve; layout: Layout; scale: Scale; pointed: Pointed }): JSX.Element | null {
  const { curve, layout, scale, pointed } = props;
  const { at } = pointed.place;
  if (pointed.loop) {
    return (
      <path class="window" d={bars(rangeExtents(pointed.loop.ranges, scale), PLOT.top, layout.height - PLOT.top)} />
    );
  }
  if (!scale.extentOf({ start: at, end: at + 1 })) return null;
  const x = scale.middleOf(at);
  return (
    <g class="cursor">
      <path d={`M${x} ${PLOT.top}V${layout.height}`} />
      <circle cx={x} cy={layout.y(curve.vgprs[at] ?? 0)} r={3} />
    </g>
  );
}
