import type { JSX } from 'preact';
import type { KernelSortKey, KernelFigure, KernelRow, TargetTotal } from '../../protocol/inspector';
import type { Column } from '../components/grid';
import { figure, withoutNamespaces } from '../format';

type KernelGridColumn = Column<KernelRow, KernelSortKey>;

function figureColumn(key: KernelFigure, label: string, width: number, hint: string, costly = false): KernelGridColumn {
  const cell = ({ [key]: value }: KernelRow): JSX.Element => (
    <span
      class={!value ? 'faint' : costly ? 'costly' : undefined}
      title={value === undefined ? 'Not stated in the file' : undefined}
    >
      {figure(value)}
    </span>
  );
  return { key, label, width, hint, numeric: true, cell };
}

function OccupancyCell({ occupancy, maxOccupancy, flags }: KernelRow): JSX.Element {
  if (occupancy === undefined || !maxOccupancy) return <span class="faint">?</span>;
  return (
    <span class={flags.includes('low-occupancy') ? 'costly' : undefined}>
      {occupancy}
      <span class="faint">/{maxOccupancy}</span>
      <span class="meter">
        <span style={{ width: `${(100 * occupancy) / maxOccupancy}%` }} />
      </span>
    </span>
  );
}

export const FIGURE_COLUMNS: readonly KernelGridColumn[] = [
  figureColumn('vgprs', 'VGPRs', 64, 'Vector registers of each lane, with AGPRs'),
  figureColumn('sgprs', 'SGPRs', 64, 'Scalar registers of each wave'),
  figureColumn('lds', 'LDS', 62, 'Bytes of static shared memory of each workgroup'),
  figureColumn('scratch', 'Scratch', 68, 'Bytes of private memory of each lane', true),
  figureColumn('vgprSpills', 'VGPR spills', 90, 'Vector registers that were spilled', true),
  figureColumn('sgprSpills', 'SGPR spills', 90, 'Scalar registers that were spilled', true),
  {
    key: 'occupancy',
    label: 'Occupancy',
    hint: 'Waves on each SIMD at the largest workgroup size, of the most that fit',
    width: 96,
    numeric: true,
    cell: OccupancyCell,
  },
];

const CHARACTER_WIDTH = 7.5;

export function kernelColumns(targets: readonly TargetTotal[]): KernelGridColumn[] {
  const longest = Math.max('Target'.length, ...targets.map(({ target }) => target.length));
  return [
    { key: 'name', label: 'Kernel', width: 180, grow: 1, cell: ({ title }) => <span title={title}>{title}</span> },
    { key: 'target', label: 'Target', width: (longest + 3) * CHARACTER_WIDTH, cell: ({ id }) => id.target },
    ...FIGURE_COLUMNS,
  ];
}

function SpillsCell({ vgprSpills, sgprSpills }: KernelRow): JSX.Element {
  return (
    <span class={vgprSpills || sgprSpills ? 'costly' : 'faint'}>
      {figure(vgprSpills)}
      {sgprSpills ? `+${figure(sgprSpills)}` : ''}
    </span>
  );
}

/** For half a window: what tells kernels apart, and what they cost. The details have the rest. */
export function narrowKernelColumns(targets: readonly TargetTotal[]): KernelGridColumn[] {
  const wide = kernelColumns(targets);
  const of = (key: KernelSortKey, change?: Partial<KernelGridColumn>): KernelGridColumn[] =>
    wide.filter((column) => column.key === key).map((column) => ({ ...column, ...change }));
  return [
    ...of('name', { width: 120, cell: ({ title }) => <span title={title}>{withoutNamespaces(title)}</span> }),
    ...(targets.length > 1
      ? of('target', { width: 76, cell: ({ id }) => <span title={id.target}>{id.target.replace(/:\w+/g, '')}</span> })
      : []),
    ...of('vgprs', { width: 56 }),
    ...of('vgprSpills', {
      label: 'Spills',
      hint: 'Spilled vector registers, plus scalar ones',
      width: 60,
      cell: SpillsCell,
    }),
    ...of('occupancy', { label: 'Waves' }),
  ];
}
