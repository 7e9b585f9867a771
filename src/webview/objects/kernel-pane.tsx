import type { ComponentChildren, JSX } from 'preact';
import type { KernelReport, KernelRef, KernelRow } from '../../protocol/inspector';
import { shortNameOf } from '../../protocol/listing';
import { DetailsPane, Facts, Section, SmallTable } from '../components/details';
import { Loaded } from '../components/states';
import { useRequest } from '../hooks/use-request';
import { act } from '../host';
import { Pressure } from '../pressure/pressure';
import { type FilePage, save, saved } from '../saved-state';
import { FIGURE_COLUMNS } from './kernel-columns';
import { Occupancy } from './occupancy';

interface Props {
  kernel: KernelRef;
  revision: number;
  onSelect: (kernel: FilePage['kernel']) => void;
}

export function KernelPane({ kernel, revision, onSelect }: Props): JSX.Element {
  const request = useRequest('kernel', kernel, { revision });
  const size = {
    isEnlarged: saved().enlargedKernel ?? false,
    onChange: (enlargedKernel: boolean) => save({ enlargedKernel }),
  };
  return (
    <DetailsPane label="Kernel details" size={size} onClose={() => onSelect(undefined)}>
      <Loaded request={request} activity="Reading the kernel">
        {(details) => (
          <>
            <div class="actions">
              <h2>{shortNameOf(details.row.title)}</h2>
              <span class="tag">{details.row.id.target}</span>
              <button class="primary" onClick={() => act('disassemble', { kernel, title: details.row.title })}>
                Disassemble
              </button>
            </div>
            {details.row.title !== details.row.id.name && <p class="code muted signature">{details.row.title}</p>}
            <Sections details={details} onSelect={onSelect}>
              <Section title="Register pressure" open wide>
                <Pressure kernel={kernel} title={details.row.title} revision={revision} />
              </Section>
            </Sections>
          </>
        )}
      </Loaded>
    </DetailsPane>
  );
}

type SectionsProps = { details: KernelReport; children: ComponentChildren } & Pick<Props, 'onSelect'>;

function Sections({ details, onSelect, children }: SectionsProps): JSX.Element {
  const { row, occupancy, facts, descriptor, acrossTargets } = details;
  return (
    <div class="sections">
      {children}
      {occupancy && (
        <Section title="Occupancy" open>
          <Occupancy chart={occupancy} />
        </Section>
      )}
      {acrossTargets.length > 1 && (
        <Section title="Across targets" open>
          <AcrossTargets rows={acrossTargets} current={row} onSelect={onSelect} />
        </Section>
      )}
      <Section title="Resources" open>
        <Facts facts={facts} />
      </Section>
      <Section title={`Arguments (${details.arguments.rows.length})`}>
        <SmallTable table={details.arguments} />
      </Section>
      {descriptor.length > 0 && (
        <Section title="Kernel descriptor">
          <Facts facts={descriptor} />
        </Section>
      )}
      <Section title="Symbol" wide>
        <p class="code wrap">{row.id.name}</p>
      </Section>
    </div>
  );
}

type AcrossProps = { rows: readonly KernelRow[]; current: KernelRow } & Pick<Props, 'onSelect'>;

function AcrossTargets({ rows, current, onSelect }: AcrossProps): JSX.Element {
  return (
    <div class="scroll-x">
      <table class="across" aria-label="The kernel on each target">
        <thead>
          <tr>
            <th>Target</th>
            {FIGURE_COLUMNS.map(({ key, label, hint }) => (
              <th class="numeric" title={hint}>
                {key === 'occupancy' ? 'Waves' : label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr aria-current={row.id.target === current.id.target}>
              <td>
                <button class="link" onClick={() => onSelect(row.id)}>
                  {row.id.target}
                </button>
              </td>
              {FIGURE_COLUMNS.map(({ cell }) => (
                <td class="numeric">{cell(row)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
