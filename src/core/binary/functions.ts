import { InputError } from '../../base/input-error';
import { hex } from '../../base/prose';
import { readSymbols } from './elf/symbols';
import type { CodeObject } from './model';

export interface AddressRange {
  readonly start: number;
  readonly end: number;
}

/** A kernel or a device function. */
export interface FunctionRange extends AddressRange {
  readonly name: string;
  readonly section: string;
  /** Hand-written kernels have none, and so take in the padding up to the next one. */
  readonly hasSize: boolean;
}

/** In the order of their addresses. `subject` is for messages. Throws InputError where there is no machine code to list. */
export function functionsOf(object: CodeObject, subject: string): FunctionRange[] {
  const elf = object.elf();
  if (!elf) throw new InputError(`${subject} is not machine code yet: this object is ${object.format}`);
  if (elf.sections.length === 0) throw new InputError('llvm-objdump cannot read an object that has no section table');
  const symbols = readSymbols(elf)
    .filter(({ type, section }) => (type === 'function' || type === 'os-specific') && section !== 0)
    .sort((a, b) => a.section - b.section || a.value - b.value);
  return symbols.flatMap(({ name, section, value, size }, index) => {
    const home = elf.sections[section];
    if (!home) return [];
    let next = index + 1;
    while (symbols[next]?.section === section && symbols[next]?.value === value) next++;
    const limit = (symbols[next]?.section === section ? symbols[next]?.value : undefined) ?? home.address + home.size;
    return { name, section: home.name, start: value, end: size > 0 ? value + size : limit, hasSize: size > 0 };
  });
}

/** For llvm-objdump. By address, since the labels in a hand-written kernel would end a listing by symbol. */
export function addressFlags({ start, end }: AddressRange): string[] {
  return [`--start-address=${hex(start)}`, `--stop-address=${hex(end)}`];
}
