import { once } from '../../../base/memoize';
import { isaVersion } from '../../knowledge/processors';
import type { CounterField, Generations, WaitLayout } from '../../knowledge/schemas/instruction-help';
import { COUNTERS, DELAYED, DELAYS, MISSING_COUNTERS, waitLayouts } from '../../knowledge/tables/wait-counters';
import { code } from '../assist/markdown';

export interface Wait {
  readonly counter: string;
  /** How many may still be under way: a number, or an expression as it is written. */
  readonly limit: number | string;
  /** The counter's largest value, which waits for nothing. Undefined where it depends on an unknown processor. */
  readonly most: number | undefined;
}

const layouts = once(waitLayouts);

/** As the assembler reads it, where a leading 0 means octal. */
function literalIn(text: string): number | undefined {
  const [, sign, digits] = /^(-?)(0x[\da-f]+|0b[01]+|0[0-7]*|[1-9]\d*)$/i.exec(text.trim()) ?? [];
  return digits === undefined ? undefined : Number(digits.replace(/^0(?=\d)/, '0o')) * (sign ? -1 : 1);
}

function immediateIn(text: string): number | undefined {
  const value = literalIn(text);
  return value !== undefined && value >= -0x8000 && value <= 0xffff ? value & 0xffff : undefined;
}

function valueOf({ bits }: CounterField, immediate: number): number {
  return bits.reduceRight((high, [shift, width]) => (high << width) | ((immediate >> shift) & ((1 << width) - 1)), 0);
}

function covers([first, last]: Generations, generation: number | undefined): boolean {
  return generation !== undefined && first <= generation && generation <= last;
}

function generationOf(processor: string | undefined): number | undefined {
  return processor === undefined ? undefined : isaVersion(processor)?.major;
}

function layoutsFor(mnemonic: string, processor: string | undefined): WaitLayout[] {
  const generation = generationOf(processor);
  return layouts().filter(
    (layout) => layout.mnemonic.test(mnemonic) && (generation === undefined || covers(layout.generations, generation)),
  );
}

function unpacked({ fields }: WaitLayout, immediate: number, processor = ''): Wait[] {
  return fields
    .filter((field) => !MISSING_COUNTERS.some((row) => row.counter === field.counter && row.processors.test(processor)))
    .map((field) => ({ counter: field.counter, limit: valueOf(field, immediate), most: valueOf(field, 0xffff) }));
}

/** Of `vmcnt(0) & lgkmcnt(N + 1)`. The last that names a counter decides. Undefined if anything else is there. */
function named(operands: string, candidates: readonly WaitLayout[]): Wait[] | undefined {
  const call = /(?:depctr_)?(\w+?)(_sat)?\s*\(((?:[^()]|\([^()]*\))*)\)/g;
  if (/[^\s,&]/.test(operands.replace(call, ''))) return undefined;
  const waits = new Map<string, Wait>();
  for (const [, counter = '', saturates, written = ''] of operands.matchAll(call)) {
    const fields = candidates.flatMap(({ fields }) => fields.filter((field) => field.counter === counter));
    const sizes = fields.map((field) => valueOf(field, 0xffff));
    const [largest, value] = [Math.max(...sizes), literalIn(written)];
    if (fields.length === 0 || (value !== undefined && (value < 0 || (value > largest && !saturates))))
      return undefined;
    const isSure = sizes.every((size) => size === largest) || (value ?? 0) >= largest;
    const limit = value === undefined ? written.trim() : Math.min(value, largest);
    waits.set(counter, { counter, limit, most: isSure ? largest : undefined });
  }
  return waits.size > 0 ? [...waits.values()] : undefined;
}

/** `operands` is all that follows the mnemonic. Undefined where it cannot be told. */
export function decodeWait(mnemonic: string, operands: string, processor: string | undefined): Wait[] | undefined {
  const candidates = layoutsFor(mnemonic, processor);
  const [layout] = candidates;
  if (!layout) return undefined;
  // With a register in place of `null`, its value counts too.
  const immediate = immediateIn(/^s_waitcnt_\w+cnt$/.test(mnemonic) ? operands.replace(/^null\b\s*,?/, '') : operands);
  if (immediate === undefined) return named(operands, candidates);
  if (layout.fields.length === 1 && layout.fields.some((field) => valueOf(field, immediate) !== immediate)) return;
  return candidates.length === 1 || immediate === 0 ? unpacked(layout, immediate, processor) : undefined;
}

function waitLine({ counter, limit }: Wait, generation: number | undefined): string {
  const { counts, note } =
    COUNTERS.find((row) => row.counter === counter && (!row.generations || covers(row.generations, generation))) ?? {};
  const shown = typeof limit === 'number' ? limit : code(limit);
  const until = limit === 0 ? `all ${counts} are done.` : `the ${counts} still pending are ${shown} or fewer.`;
  return `- ${code(`${counter}(${limit})`)}: until ${until}${note && limit !== 0 ? ` ${note}` : ''}`;
}

const isReal = ({ limit, most }: Wait): boolean => limit !== most;

function byGeneration(mnemonic: string, operands: string): string | undefined {
  const [immediate, candidates] = [immediateIn(operands), layoutsFor(mnemonic, undefined)];
  if (immediate === undefined || candidates.length < 2) return undefined;
  const lines = candidates.map((layout) => {
    const waits = unpacked(layout, immediate).filter(isReal);
    const meaning = waits.map(({ counter, limit }) => `${counter}(${limit})`).join(' ');
    const names = [...new Set(layout.generations)].map((generation) => `gfx${generation}`);
    return `- ${names.join(' to ')}: ${meaning ? code(meaning) : 'no wait'}`;
  });
  return ['The file does not name one processor, and the bits depend on it:', '', ...lines].join('\n');
}

/** The names that the assembler has for the three fields of `s_delay_alu`. */
export function decodeDelay(operands: string): { first: string; skip: string; second: string } | undefined {
  const immediate = immediateIn(operands);
  const call = /(instid0|instskip|instid1)\s*\(\s*(\w+)\s*\)/g;
  if (immediate === undefined && (operands === '' || /[^\s|]/.test(operands.replace(call, '')))) return undefined;
  const written = new Map(Array.from(operands.matchAll(call), ([, field, name]) => [field, name]));
  const nameOf = (rows: typeof DELAYS, field: string, shift: number, mask: number): string | undefined =>
    written.has(field)
      ? rows.find(([name]) => name === written.get(field))?.[0]
      : rows[((immediate ?? 0) >> shift) & mask]?.[0];
  const [first, skip] = [nameOf(DELAYS, 'instid0', 0, 15), nameOf(DELAYED, 'instskip', 4, 7)];
  const second = nameOf(DELAYS, 'instid1', 7, 15);
  return first && skip && second ? { first, skip, second } : undefined;
}

function delayText(operands: string): string | undefined {
  const delay = decodeDelay(operands);
  if (!delay) return undefined;
  const line = (skip: string, name: string): string[] => {
    const waitsFor = new Map(DELAYS).get(name);
    return waitsFor ? [`- ${code(name)}: ${new Map(DELAYED).get(skip)} waits for ${waitsFor}.`] : [];
  };
  return [...line('SAME', delay.first), ...line(delay.skip, delay.second)].join('\n') || 'This one delays nothing.';
}

/** What a wait waits for, in Markdown. Undefined for another instruction, and where it cannot be told. */
export function describeWait(mnemonic: string, operands: string, processor: string | undefined): string | undefined {
  if (mnemonic === 's_delay_alu') return delayText(operands);
  const waits = decodeWait(mnemonic, operands, processor);
  const generation = generationOf(processor);
  if (!waits) return generation === undefined ? byGeneration(mnemonic, operands) : undefined;
  const lines = waits.filter(isReal).map((wait) => waitLine(wait, generation));
  return lines.join('\n') || 'This one waits for nothing: each count is the largest that its counter holds.';
}
