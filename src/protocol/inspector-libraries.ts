import type { ConsumerView } from '../core';
import type { Link, TraceStep } from './inspector-audit';
import type { Chosen } from './inspector-objects';

/** A value that is absent, or no longer among the choices, stands for the first choice. */
export interface LibrariesQuery {
  readonly target?: string;
  readonly machine?: string;
  readonly environment?: string;
  /** For clang and the tools that drive it. */
  readonly flags?: string;
  /** Functions to follow through the libraries, such as `__ocml_erfc_f32`. */
  readonly symbols?: string;
}

export interface ConsumerReport extends Omit<ConsumerView, 'trace' | 'problems'> {
  readonly problems: readonly { readonly fatal: boolean; readonly message: string; readonly link?: Link }[];
  readonly trace: readonly TraceStep[];
}

export interface Libraries {
  readonly target: Chosen;
  readonly machine: Chosen;
  readonly environment: Chosen;
  /** The environment is a file's, and nothing says that the file runs on the machine. */
  readonly isUnbound: boolean;
  /** Those that are installed come first. */
  readonly consumers: readonly ConsumerReport[];
  readonly disagreements: readonly string[];
  /** Settings and profiles that could not be read. */
  readonly problems: readonly string[];
}
