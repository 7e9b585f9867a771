import { countBefore } from '../../base/lists';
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
  const index = countBefore(code, (instruction) => instruction.address < address);
  return code[index]?.address === address ? index : undefined;
}
