import type { JSX } from 'preact';
import { countOf } from '../../base/prose';
import { Toggle } from '../components/controls';
import { Icon, type IconName } from '../components/icon';
import { figure } from '../format';
import { save } from '../saved-state';
import type { Curve } from './curve';
import type { View } from './scale';

export const ZOOM_STEP = 2;

interface ControlsProps {
  curve: Curve;
  view: View;
  withSgprs: boolean;
  onZoom: (factor: number) => void;
}

/** The legend and the zoom. A factor of 0 shows the whole kernel. */
export function Controls({ curve, view, withSgprs, onZoom }: ControlsProps): JSX.Element {
  const { start, end } = view.range;
  return (
    <div class="controls">
      <span class="key vgprs">Live VGPRs</span>
      {curve.hasAgprs && <span class="key agprs">of which AGPRs</span>}
      <Toggle
        pressed={withSgprs}
        title="Also draw the live scalar registers"
        onChange={(chartSgprs) => save({ chartSgprs })}
      >
        <span class="key sgprs">SGPRs</span>
      </Toggle>
      <span class="zoom">
        <span class="muted">
          {view.isWhole
            ? countOf(curve.length, 'instruction')
            : `${figure(start + 1)}–${figure(end)} of ${figure(curve.length)}`}
        </span>
        <ZoomButton icon="minus" label="Zoom out" isAtEnd={view.isWhole} onClick={() => onZoom(1 / ZOOM_STEP)} />
        <ZoomButton icon="plus" label="Zoom in" isAtEnd={view.isClosest} onClick={() => onZoom(ZOOM_STEP)} />
        <ZoomButton icon="fit" label="Show the whole kernel" isAtEnd={view.isWhole} onClick={() => onZoom(0)} />
      </span>
    </div>
  );
}

/** Never `disabled`, which would drop the keyboard's focus at the last step. */
function ZoomButton(props: { icon: IconName; label: string; isAtEnd: boolean; onClick: () => void }): JSX.Element {
  const { icon, label, isAtEnd, onClick } = props;
  return (
    <button class="plain" title={label} aria-label={label} aria-disabled={isAtEnd} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}
