export type RegisterFile = 'v' | 'a' | 's';

/**
 * Adjacent 16-bit halves, in one numbering for all three files; `end` is past the last. Halves, because true16 code
 * and d16 loads keep two values in one register.
 */
export interface Registers {
  readonly start: number;
  readonly end: number;
}

const FILES: Readonly<Record<RegisterFile, Registers>> = {
  s: { start: 0, end: 256 },
  a: { start: 256, end: 768 },
  v: { start: 768, end: 2816 },
};

export const VECTOR_REGISTERS: Registers = { start: FILES.a.start, end: FILES.v.end };
export const SCALAR_REGISTERS = FILES.s;

/** Cut to the file's size. */
export function registers(file: RegisterFile, first: number, last = first): Registers {
  const { start, end } = FILES[file];
  return { start: Math.min(end, start + first * 2), end: Math.min(end, start + Math.max(first, last) * 2 + 2) };
}

export function halfOf({ start }: Registers, half: 'low' | 'high'): Registers {
  const low = start & ~1;
  return half === 'low' ? { start: low, end: low + 1 } : { start: low + 1, end: low + 2 };
}

export function fileOfHalf(half: number): RegisterFile {
  return half >= FILES.v.start ? 'v' : half >= FILES.a.start ? 'a' : 's';
}

export function fileOf({ start }: Registers): RegisterFile {
  return fileOfHalf(start);
}

/** Of its first register, within its file. */
export function numberOf(range: Registers): number {
  return (range.start - FILES[fileOf(range)].start) >> 1;
}

export function sizeOf({ start, end }: Registers): number {
  return (end - start + 1) >> 1;
}

export function overlaps(a: Registers, b: Registers): boolean {
  return a.start < b.end && b.start < a.end;
}

/** As assembly writes it: `v3`, `v3.h` or `s[4:7]`. */
export function nameOf(range: Registers): string {
  const [file, first, size] = [fileOf(range), numberOf(range), sizeOf(range)];
  if (range.end - range.start === 1) return `${file}${first}.${range.start & 1 ? 'h' : 'l'}`;
  return size === 1 ? `${file}${first}` : `${file}[${first}:${first + size - 1}]`;
}
