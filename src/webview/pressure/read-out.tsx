import type { JSX } from 'preact';
import { countOf, hex } from '../../base/prose';
import type { HotLoop, KernelRef } from '../../protocol/inspector';
import { useRequest } from '../hooks/use-request';
import { type Curve, marksIn } from './curve';
import { MARK_KINDS, MARK_NAMES } from './layout';
import type { Pointed } from './pointing';

const TEXTS_AT_A_TIME = 128;

export function describePointed(curve: Curve, loops: readonly HotLoop[], { place, loop }: Pointed): string {
  const { at, name } = place;
  if (loop) {
    const spills = `${countOf(loop.stores, 'spill')}, ${countOf(loop.reloads, 'reload')}`;
    return [`Loop at ${name}`, countOf(loop.instructions, 'instruction'), `peak ${loop.peakVgprs}`, spills].join(' · ');
  }
  const [vgprs = 0, agprs = 0, sgprs = 0] = [curve.vgprs[at], curve.agprs[at], curve.sgprs[at]];
  const depth = loops.filter(({ ranges }) => ranges.some(({ start, end }) => start <= at && at < end)).length;
  const kinds = MARK_KINDS.filter((kind) => marksIn(curve.marks[kind], { start: at, end: at + 1 }).length > 0);
  return [
    name,
    `${countOf(vgprs, 'VGPR')} live${agprs ? ` (${countOf(agprs, 'AGPR')})` : ''}`,
    countOf(sgprs, 'SGPR'),
    ...kinds.map((kind) => MARK_NAMES[kind].one),
    ...(depth > 0 ? [`loop depth ${depth}`] : []),
  ].join(' · ');
}

/** The texts would be most of a report's size, so those around the pointer are fetched. */
export function InstructionText({ kernel, curve, at }: { kernel: KernelRef; curve: Curve; at: number }): JSX.Element {
  const start = at - (at % TEXTS_AT_A_TIME);
  const { value } = useRequest('instructionTexts', { kernel, start, count: TEXTS_AT_A_TIME });
  return (
    <span class="code">
      {curve.files[at] ? `${hex(curve.addresses[at] ?? 0)}  ` : ''}
      {value?.texts[at - value.start]}
    </span>
  );
}
