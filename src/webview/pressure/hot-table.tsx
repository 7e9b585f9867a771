import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { HotLoop, HotSpot } from '../../protocol/inspector';
import { figure } from '../format';
import type { Pointed } from './pointing';

const ROWS_AT_FIRST = 5;
const NO_BREAK_SPACE = '\u00a0';

interface Figure {
  readonly key: Exclude<keyof HotSpot, 'place'>;
  readonly label: string;
  readonly hint: string;
  /** Its column is left out where all of it is 0. */
  readonly isCost?: boolean;
}

const FIGURES: readonly Figure[] = [
  { key: 'depth', label: 'Depth', hint: 'How many loops deep it is' },
  { key: 'instructions', label: 'Size', hint: 'Instructions' },
  { key: 'peakVgprs', label: 'Peak', hint: 'The most VGPRs that are live there, with AGPRs' },
  { key: 'stores', label: 'Spills', hint: 'Instructions that store VGPRs in scratch memory', isCost: true },
  { key: 'reloads', label: 'Reloads', hint: 'Instructions that load spilled VGPRs again', isCost: true },
  { key: 'privateAccesses', label: 'Private', hint: 'Accesses to a private array or the stack', isCost: true },
];

interface Props {
  title: string;
  rows: readonly (HotSpot | HotLoop)[];
  onPreview: (pointed: Pointed | undefined) => void;
  onOpen: (pointed: Pointed) => void;
}

export function HotTable({ title, rows, onPreview, onOpen }: Props): JSX.Element | null {
  const [shown, setShown] = useState(ROWS_AT_FIRST);
  if (rows.length === 0) return null;
  const figures = FIGURES.filter(({ key, isCost }) => !isCost || rows.some((row) => row[key] > 0));
  const renderRow = (row: HotSpot | HotLoop): JSX.Element => {
    const pointed = { place: row.place, loop: 'mix' in row ? row : undefined };
    const [show, hide] = [() => onPreview(pointed), () => onPreview(undefined)];
    return (
      <tbody onClick={() => onOpen(pointed)} onPointerEnter={show} onPointerLeave={hide}>
        <tr>
          <td class="place">
            <button class="link" title={row.place.source?.file} onFocus={show} onBlur={hide}>
              {row.place.name}
            </button>
          </td>
          {figures.map(({ key, isCost }) => (
            <td class={`numeric ${row[key] === 0 ? 'faint' : isCost ? 'costly' : ''}`}>{figure(row[key])}</td>
          ))}
        </tr>
        {pointed.loop && (
          <tr>
            <td class="mix muted" colSpan={figures.length + 1}>
              {pointed.loop.mix.replace(/(?<!,) /g, NO_BREAK_SPACE)}
            </td>
          </tr>
        )}
      </tbody>
    );
  };
  return (
    <div class="scroll-x">
      <table class="hot" aria-label={title}>
        <thead>
          <tr>
            <th>{title}</th>
            {figures.map(({ label, hint }) => (
              <th class="numeric" title={hint}>
                {label}
              </th>
            ))}
          </tr>
        </thead>
        {rows.slice(0, shown).map(renderRow)}
      </table>
      {shown < rows.length && (
        <button class="link more" onClick={() => setShown(shown * 4)}>
          Show more
        </button>
      )}
    </div>
  );
}
