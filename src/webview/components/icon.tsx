import type { JSX } from 'preact';

const RING = 'M8 1.75a6.25 6.25 0 1 0 0 12.5 6.25 6.25 0 0 0 0-12.5';

const STROKES = {
  ok: `${RING}M5.2 8.2l2 2 3.6-4.2`,
  error: `${RING}M5.7 5.7l4.6 4.6m0-4.6-4.6 4.6`,
  warning: 'M8 2 1.5 13.5h13zM8 6.2v3.6m0 1.4v.8',
  info: `${RING}M8 7.2v4M8 4.8v.8`,
  unknown: `${RING}M6.2 6.5a1.8 1.8 0 1 1 2.7 1.6c-.6.3-.9.7-.9 1.4m0 1.4v.7`,
  skipped: 'M4.5 8h7',
  right: 'm6 4 4 4-4 4',
  down: 'm4 6 4 4 4-4',
  up: 'm4 10 4-4 4 4',
  plus: 'M3.5 8h9M8 3.5v9',
  minus: 'M3.5 8h9',
  fit: 'M2 4v8m12-8v8M4.5 8h7M6.5 6l-2 2 2 2m3-4 2 2-2 2',
  close: 'm4 4 8 8m0-8-8 8',
};

export type IconName = keyof typeof STROKES;

/** With no label it is decoration, which a screen reader skips. */
export function Icon({ name, label }: { name: IconName; label?: string }): JSX.Element {
  return (
    <svg class={`icon ${name}`} viewBox="0 0 16 16" role="img" aria-label={label} aria-hidden={!label}>
      <path d={STROKES[name]} />
    </svg>
  );
}
