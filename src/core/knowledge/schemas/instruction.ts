/** What executes an instruction, or the kind of work where that says more. */
export type Unit = 'valu' | 'matrix' | 'salu' | 'smem' | 'vmem' | 'scratch' | 'lds' | 'branch' | 'wait' | 'other';

/** What an instruction does with its first operands. All the others are read. */
export type Destination =
  /** The first is written. */
  | 'first'
  | 'none'
  /** The first is read and written. */
  | 'tied'
  /** The first two are read and written. */
  | 'swapped'
  /** The first is written, and with four or more operands so is the second. */
  | 'with-carry'
  /** The first is written only when there are three operands. */
  | 'optional-mask'
  /** The first is written only when a modifier asks for the old value. */
  | 'if-returning'
  /** The first is read, and is also written when a modifier asks for the old value. */
  | 'tied-if-returning'
  | 'low-half'
  | 'high-half'
  /** The half that the last `op_sel` bit names. */
  | 'selected-half';

/** The first row whose pattern fits a mnemonic decides. */
export type MnemonicRow<T> = readonly [pattern: RegExp, value: T];
