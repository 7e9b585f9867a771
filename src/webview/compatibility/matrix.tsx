import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type {
  CardSpec,
  CompatibilityMatrix,
  CompatibilityVerdict,
  MatrixColumn,
  MatrixRow,
} from '../../protocol/inspector';
import { Icon } from '../components/icon';
import { act } from '../host';
import { Verdict, VERDICTS } from './parts';
import { Reason } from './reason';

const MOVES: Record<string, readonly [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [0, -Infinity],
  End: [0, Infinity],
  PageUp: [-Infinity, 0],
  PageDown: [Infinity, 0],
};

const within = (index: number, count: number): number => Math.max(0, Math.min(index, count - 1));

interface Props {
  matrix: CompatibilityMatrix;
  onRemove: (card: CardSpec) => void;
}

/** Components by card, under a row for the whole project. One cell is selected, and its reason stands below. */
export function Matrix({ matrix: { columns, rows: components }, onRemove }: Props): JSX.Element {
  const rows = [undefined, ...components];
  const [wanted, select] = useState<{ key?: string; column: number }>({ column: 0 });
  const rowIndex = components.findIndex(({ key }) => key === wanted.key) + 1;
  const columnIndex = within(wanted.column, columns.length);
  const [row, column] = [rows[rowIndex], columns[columnIndex] as MatrixColumn];

  const table = useRef<HTMLTableElement>(null);
  const focusSelected = (): void => table.current?.querySelector<HTMLElement>('[aria-selected=true]')?.focus();
  const hasMoved = useRef(false);
  useEffect(() => {
    if (hasMoved.current) focusSelected();
    hasMoved.current = false;
  }, [rowIndex, columnIndex, columns.length]);

  const remove = (card: CardSpec): void => {
    hasMoved.current = true; // The focus was in the column that goes.
    onRemove(card);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const move = MOVES[event.key];
    const link = row?.cells[columnIndex]?.link;
    if (move) {
      const next = [within(rowIndex + move[0], rows.length), within(columnIndex + move[1], columns.length)] as const;
      hasMoved.current ||= next[0] !== rowIndex || next[1] !== columnIndex;
      select({ key: rows[next[0]]?.key, column: next[1] });
    } else if (event.key === 'Delete') remove(column.card);
    else if (event.key === 'Enter' && link) act('openLink', link);
    else return;
    event.preventDefault();
  };

  const cell = (each: MatrixRow | undefined, index: number, verdict?: CompatibilityVerdict): JSX.Element => {
    const isSelected = each === row && index === columnIndex;
    return (
      <td
        role="gridcell"
        class={verdict && VERDICTS[verdict].icon}
        aria-selected={isSelected}
        aria-describedby={isSelected ? 'reason' : undefined}
        tabIndex={isSelected ? 0 : -1}
        onClick={() => select({ key: each?.key, column: index })}
        onKeyDown={onKeyDown}
      >
        {verdict ? <Verdict verdict={verdict} /> : <span class="muted">Not checked</span>}
      </td>
    );
  };

  return (
    <>
      <div class="scroll-x">
        <table class="by-card" role="grid" aria-label="Components by card" ref={table}>
          <thead>
            <tr>
              <th scope="col">Component</th>
              {columns.map((each) => (
                <CardHeading column={each} onRemove={() => remove(each.card)} />
              ))}
            </tr>
          </thead>
          <tbody>
            <tr class="whole">
              <th scope="row">Whole project</th>
              {columns.map(({ verdict }, index) => cell(undefined, index, verdict))}
            </tr>
            {components.map((each) => (
              <tr key={each.key}>
                <th scope="row">
                  <span class="wrap">{each.component.name}</span>{' '}
                  {each.component.installed && <span class="tag">installed</span>}
                  <div class="muted wrap">{each.component.link?.label}</div>
                </th>
                {each.cells.map((component, index) => cell(each, index, component?.verdict))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <section id="reason" class="reason" aria-label="Reason">
        <Reason column={column} index={columnIndex} row={row} rows={components} />
      </section>
    </>
  );
}

function CardHeading({
  column: { name, detail },
  onRemove,
}: {
  column: MatrixColumn;
  onRemove: () => void;
}): JSX.Element {
  return (
    <th scope="col">
      <strong>{name}</strong>
      <div class="card-detail">
        {detail}{' '}
        <button class="plain" title={`Remove ${name}`} aria-label={`Remove ${name}`} onClick={onRemove}>
          <Icon name="close" />
        </button>
      </div>
    </th>
  );
}
