import type { Answer, BuiltFile, SpillingKernel, Task } from '../core';
import type { Link } from './inspector-audit';
import type { ComponentReport } from './inspector-compatibility';

export type OverviewTask = Omit<Task, 'at'> & { readonly link?: Link };

export interface BuiltCode {
  /** The workspace's own binaries that were read. */
  readonly files: readonly Omit<BuiltFile, 'worst'>[];
  /** How many of its own were too many, too large or damaged. */
  readonly unread: number;
  /** How many belong to installed packages. */
  readonly installed: number;
  /** The kernels that spill most. */
  readonly worst: readonly (SpillingKernel & { readonly file: string })[];
}

export interface Overview extends Omit<Answer, 'tasks'> {
  readonly root: string;
  /** Null when no card or machine is known. */
  readonly gpu: string | null;
  readonly processor?: string;
  /** This machine's card, by the name to save, when the answer is for it and the settings name none. */
  readonly ownCard?: string;
  readonly tasks: readonly OverviewTask[];
  /** The packages and images that have no task. */
  readonly components: readonly ComponentReport[];
  readonly notices: readonly string[];
  /** Undefined until the binaries are known. */
  readonly built?: BuiltCode;
  /** The compilers and JITs that the workspace uses. */
  readonly tools: readonly string[];
}
