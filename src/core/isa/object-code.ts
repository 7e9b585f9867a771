import { InputError } from '../../base/input-error';
import { memoize } from '../../base/memoize';
import type { CodeObject, Objdump } from '../binary';
import { addressFlags, type AddressRange, type FunctionRange, functionsOf } from '../binary/functions';
import { findProcessor } from '../knowledge/processors';
import { Calls } from './calls';
import { type Code, isPadding } from './code';
import { Listing } from './listing';
import { decode } from './roles';
import { registersIn } from './syntax';

/** The text is some twenty times the code, and has to fit in one string. */
const MOST_BYTES_AT_ONCE = 8 << 20;

function spanOf(ranges: readonly AddressRange[]): AddressRange {
  return ranges.reduce((a, b) => ({ start: Math.min(a.start, b.start), end: Math.max(a.end, b.end) }));
}

const fits = ({ start, end }: AddressRange): boolean => end - start <= MOST_BYTES_AT_ONCE;

export function hasSramEcc(target: string): boolean {
  const [processor = '', ...settings] = target.split(':');
  return (findProcessor(processor)?.features.includes('sramecc') ?? false) && !settings.includes('sramecc-');
}

interface Disassembled extends AddressRange {
  codeOf(range: FunctionRange): Code;
  readonly calls: Calls;
}

/** The instructions of an object's kernels. llvm-objdump runs once, unless the object is huge. */
export class ObjectCode {
  private readonly kernels: ReadonlyMap<string, FunctionRange>;
  /** By address. A relocatable object has no addresses in its calls, so none is found there. */
  private readonly routines: ReadonlyMap<number, FunctionRange>;
  private last: Promise<Disassembled> | undefined;

  /** `wanted` are the kernels that will be asked for, of `all` that it has. Throws InputError. */
  constructor(
    private readonly object: CodeObject,
    private readonly objdump: Objdump,
    all: ReadonlySet<string>,
    wanted: ReadonlySet<string>,
  ) {
    const functions = functionsOf(object, 'The kernel');
    this.kernels = new Map(functions.filter(({ name }) => wanted.has(name)).map((range) => [range.name, range]));
    const routines = object.header?.relocatable ? [] : functions.filter(({ name }) => !all.has(name));
    this.routines = new Map(routines.map((range) => [range.start, range]));
  }

  /** Rejects with InputError. */
  async of(name: string): Promise<{ code: Code; calls: Calls }> {
    const kernel = this.kernels.get(name);
    if (!kernel) throw new InputError(`the code object has no code for ${name}`);
    let part = await this.last;
    if (!part || kernel.start < part.start || kernel.end > part.end) {
      part = await (this.last = this.disassemble(this.spanAround(kernel)));
    }
    const code = part.codeOf(kernel);
    if (code.length === 0) throw new InputError(`llvm-objdump printed no code for ${name}`);
    return { code, calls: part.calls };
  }

  /** As many of the wanted kernels as fit, and then the functions that they may call. */
  private spanAround(kernel: FunctionRange): AddressRange {
    const kernels = [...this.kernels.values()];
    const all = spanOf([...kernels, ...this.routines.values()]);
    if (fits(all)) return all;
    return spanOf([kernel, ...kernels.filter(({ start, end }) => start > kernel.start && fits({ ...kernel, end }))]);
  }

  private async disassemble(span: AddressRange): Promise<Disassembled> {
    const listing = new Listing(await this.objdump(this.object, addressFlags(span)));
    const withEcc = hasSramEcc(this.object.target ?? '');
    const rangesIn = memoize(registersIn);
    const decoded = memoize((text: string) => decode(text, withEcc, rangesIn));
    const codeOf = ({ section, start, end, hasSize }: FunctionRange): Code => {
      const code = listing.instructions(section, start, end, decoded);
      return hasSize ? code : code.slice(0, code.findLastIndex((instruction) => !isPadding(instruction)) + 1);
    };
    const routineAt = memoize((address: number) => {
      const range = this.routines.get(address);
      const code = range ? codeOf(range) : [];
      return range && code.length > 0 ? { name: range.name, code } : undefined;
    });
    return { start: span.start, end: span.end, codeOf, calls: new Calls(routineAt) };
  }
}
