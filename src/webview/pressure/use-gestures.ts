import { useState } from 'preact/hooks';
import { PLOT } from './layout';
import { clamp, type Scale, View } from './scale';

/** A shorter drag is a click. */
const LEAST_DRAG = 5;
/** How far a wheel turns to double the size. */
const WHEEL_PER_DOUBLING = 200;

interface Actions {
  readonly onView: (change: (view: View) => View) => void;
  /** Both take pixels of the plot. */
  readonly onPoint: (x: number, y: number) => void;
  readonly onClick: (x: number, y: number) => void;
}

interface Gestures {
  /** The left and right ends of a drag that is under way. */
  readonly dragged: [left: number, right: number] | undefined;
  readonly handlers: Record<`onPointer${'Down' | 'Move' | 'Up'}`, (event: PointerEvent) => void> & {
    readonly onPointerCancel: () => void;
    readonly onWheel: (event: WheelEvent) => void;
  };
}

/** A click goes there, a drag or Ctrl with the wheel zooms, and a sideways wheel scrolls. A plain wheel is the page's. */
export function useGestures(scale: Scale, { onView, onPoint, onClick }: Actions): Gestures {
  const [drag, setDrag] = useState<{ from: number; to: number }>();
  const pointOf = ({ clientX, clientY, currentTarget }: MouseEvent): [x: number, y: number] => {
    const { left, top } = (currentTarget as Element).getBoundingClientRect();
    return [clamp(clientX - left - PLOT.left, 0, scale.width), clientY - top];
  };
  const extentOf = (from: number, to: number): Gestures['dragged'] =>
    Math.abs(to - from) < LEAST_DRAG ? undefined : [Math.min(from, to), Math.max(from, to)];
  return {
    dragged: drag && extentOf(drag.from, drag.to),
    handlers: {
      onPointerDown(event) {
        if (event.button !== 0) return;
        (event.currentTarget as Element).setPointerCapture(event.pointerId);
        const [x] = pointOf(event);
        setDrag({ from: x, to: x });
      },
      onPointerMove(event) {
        const [x, y] = pointOf(event);
        if (drag) setDrag({ ...drag, to: x });
        onPoint(x, y);
      },
      onPointerUp(event) {
        if (!drag) return;
        setDrag(undefined);
        const [x, y] = pointOf(event);
        const extent = extentOf(drag.from, x);
        if (!extent) return onClick(drag.from, y);
        const [{ start }, { end }] = [scale.near(extent[0], 0), scale.near(extent[1], 0)];
        onView(({ total }) => new View(total, start, end - start));
      },
      onPointerCancel: () => setDrag(undefined),
      onWheel(event) {
        const { deltaX, deltaY, shiftKey, ctrlKey, metaKey } = event;
        const sideways = Math.abs(deltaX) > Math.abs(deltaY) ? deltaX : shiftKey ? deltaY : 0;
        const around = scale.near(pointOf(event)[0], 0).start;
        if (ctrlKey || metaKey) onView((view) => view.zoomed(2 ** (-deltaY / WHEEL_PER_DOUBLING), around));
        else if (sideways) onView((view) => view.moved((sideways * view.span) / scale.width));
        else return;
        event.preventDefault();
      },
    },
  };
}
