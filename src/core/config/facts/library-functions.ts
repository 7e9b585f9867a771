import type { Span } from '../../../base/span';
import type { Signature } from '../../bitcode/signature';

export interface TypedName {
  readonly at: Span;
  readonly signature: Signature;
}

/** An `__ocml_*` or `__ockl_*` function, as a source file declares and calls it. */
export interface LibraryFunction extends TypedName {
  /** `*` stands for a part that is filled in when the code runs. */
  readonly name: string;
  readonly calls: readonly TypedName[];
}
