import type { MnemonicRow } from './instruction';

/**
 * A pattern must fit all of a mnemonic, less its encoding and with or without the parts that name its data: `v_add` fits
 * `v_add_f32_e64`. In the text, `$1` is the phrase for what the pattern captured, and a, b and c are the sources.
 */
export interface FamilyGroup {
  readonly source: string;
  /** Its mnemonics name their data, so a bare `v_add` is some macro. */
  readonly namesData?: true;
  readonly phrases?: Readonly<Record<string, string>>;
  readonly rows: readonly MnemonicRow<string>[];
}

export type SpecialRegister = 'exec' | 'vcc' | 'scc' | 'm0';

/** Registers that no operand names. Every row that fits adds its own. */
export interface ImplicitRow {
  readonly mnemonic: RegExp;
  readonly reads?: readonly SpecialRegister[];
  readonly writes?: readonly SpecialRegister[];
  /** Only the short spelling, with this many operands. */
  readonly operands?: number;
  readonly modifier?: RegExp;
  /** The last major version of the ISA for which it holds. */
  readonly until?: number;
}

/** Major versions of the ISA, both included. */
export type Generations = readonly [first: number, last: number];

export interface CounterField {
  readonly counter: string;
  /** Its low bits first. */
  readonly bits: readonly (readonly [shift: number, width: number])[];
}

export interface WaitLayout {
  readonly mnemonic: RegExp;
  readonly generations: Generations;
  readonly fields: readonly CounterField[];
}

/** The first row that fits decides. */
export interface CounterRow {
  readonly counter: string;
  readonly counts: string;
  readonly generations?: Generations;
  readonly note?: string;
}
