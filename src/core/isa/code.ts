import type { SourcePlace } from './model';
import type { Decoded } from './roles';

export interface Instruction {
  readonly address: number;
  readonly text: string;
  /** Its 32-bit words in hexadecimal, with a space between them. */
  readonly encoding: string;
  readonly source: SourcePlace | null;
  readonly decoded: Decoded;
}

/** The instructions of one kernel or function, in the order of their addresses. */
export type Code = readonly Instruction[];

export function isPadding({ text }: Instruction): boolean {
  return /^(s_nop|s_code_end|v_illegal)/.test(text);
}

/** Undefined when no instruction starts there. */
export function indexAt(code: Code, address: number): number | undefined {
  let [low, high] = [0, code.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((code[middle]?.address ?? address) < address) low = middle + 1;
    else high = middle;
  }
  return code[low]?.address === address ? low : undefined;
}
