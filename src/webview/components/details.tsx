import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Fact, Table } from '../../protocol/inspector';
import { Icon } from './icon';

interface PaneProps {
  label: string;
  onClose?: () => void;
  /** Lets it take most of the grid's room. */
  size?: { isEnlarged: boolean; onChange: (isEnlarged: boolean) => void };
  children: ComponentChildren;
}

/** Stands beside a grid and tells of its selected row. */
export function DetailsPane({ label, onClose, size, children }: PaneProps): JSX.Element {
  const pane = useRef<HTMLElement>(null);
  const close = (): void => {
    pane.current?.parentElement?.querySelector<HTMLElement>('[role=grid]')?.focus();
    onClose?.();
  };
  const resize = `${size?.isEnlarged ? 'Shrink' : 'Enlarge'} ${label.toLowerCase()}`;
  // Escape works from the grid too, where the focus mostly is.
  useEffect(() => {
    const around = pane.current?.parentElement;
    const onKeyDown = ({ key }: KeyboardEvent): void => void (key === 'Escape' && close());
    around?.addEventListener('keydown', onKeyDown);
    return () => around?.removeEventListener('keydown', onKeyDown);
  });
  return (
    <aside ref={pane} class={size?.isEnlarged ? 'details enlarged' : 'details'} aria-label={label}>
      {size && (
        <button
          class="plain dismiss resize"
          title={resize}
          aria-label={resize}
          onClick={() => size.onChange(!size.isEnlarged)}
        >
          <Icon name={size.isEnlarged ? 'down' : 'up'} />
        </button>
      )}
      {onClose && (
        <button class="plain dismiss" aria-label={`Close ${label.toLowerCase()}`} onClick={close}>
          <Icon name="close" />
        </button>
      )}
      {children}
    </aside>
  );
}

interface SectionProps {
  title: string;
  open?: boolean;
  /** Takes the whole width of a pane that has two columns. */
  wide?: boolean;
  children: ComponentChildren;
}

/** Its content is drawn only once opened, since a symbol table can be long. */
export function Section({ title, open: openAtFirst = false, wide, children }: SectionProps): JSX.Element {
  const [open, setOpen] = useState(openAtFirst);
  return (
    <details class={wide ? 'wide' : undefined} open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <Icon name={open ? 'down' : 'right'} />
        {title}
      </summary>
      {open && children}
    </details>
  );
}

export function Facts({ facts }: { facts: readonly Fact[] }): JSX.Element {
  return <dl class="facts">{facts.flatMap(([label, value]) => [<dt>{label}</dt>, <dd>{value}</dd>])}</dl>;
}

const ROWS_AT_A_TIME = 200;

export function SmallTable({ table: { headings, rows } }: { table: Table }): JSX.Element {
  const [shown, setShown] = useState(ROWS_AT_A_TIME);
  const classOf = (column: number): string | undefined =>
    typeof rows[0]?.[column] === 'number' ? 'numeric' : undefined;
  if (rows.length === 0) return <p class="muted">None.</p>;
  return (
    <div class="scroll-x">
      <table>
        <thead>
          <tr>
            {headings.map((heading, column) => (
              <th class={classOf(column)}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, shown).map((row) => (
            <tr>
              {row.map((cell, column) => (
                <td class={classOf(column)}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {shown < rows.length && (
        <button class="link" onClick={() => setShown(shown * 4)}>
          Show more
        </button>
      )}
    </div>
  );
}
