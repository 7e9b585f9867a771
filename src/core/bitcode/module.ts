import type { Signature } from './signature';

/** `local` is internal or private; `weak` covers every linkage that another definition may replace. */
export type Linkage = 'external' | 'weak' | 'local' | 'appending';

export interface IrSymbol {
  readonly name: string;
  readonly kind: 'function' | 'variable' | 'alias';
  readonly defined: boolean;
  readonly linkage: Linkage;
  /** Has the amdgpu_kernel calling convention. */
  readonly kernel: boolean;
  /** A function's `target-cpu` attribute. */
  readonly processor?: string;
  /** Of a function, or an alias of one. */
  readonly signature?: Signature;
  /** A variable's initial value, when that is an integer. */
  readonly value?: number;
  /** The symbols that its body or initial value names. In bitcode they are decoded when first asked for. */
  references(): readonly string[];
}

/** A direct call. Its parameters are the types of its arguments. */
export interface IrCall {
  readonly name: string;
  readonly signature: Signature;
}

/** An LLVM module, read from bitcode or from text. */
export interface IrModule {
  /** Such as `LLVM19.1.7`; text has none. */
  readonly producer?: string;
  readonly triple?: string;
  /** The `target-cpu` of its first function that has one. */
  readonly processor?: string;
  /** That function's `target-features`, such as `+xnack`. */
  readonly features: readonly string[];
  readonly symbols: readonly IrSymbol[];
  /** In bitcode this decodes every function. */
  calls(): readonly IrCall[];
}
