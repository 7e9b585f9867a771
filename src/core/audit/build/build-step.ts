import type { Span } from '../../text/span';
import { type BuildCommand, type Step, stepOf } from '../commands/steps';

/** A step read from a generated build file. */
export interface BuildStep extends Step {
  readonly at: Span;
  /** Whether its output was made by an earlier form of the command. Undefined when the build tool kept no record. */
  readonly isOutdated?: () => boolean | undefined;
}

/** The steps of one rule. Outputs that no known tool writes are put down to its last other command, such as a script. */
export function stepsOfRule(
  commands: readonly BuildCommand[],
  { inputs, outputs }: Required<Pick<BuildCommand, 'inputs' | 'outputs'>>,
): Step[] {
  const steps = commands.map((command) => stepOf({ ...command, inputs }));
  const unclaimed = outputs.filter((path) => !steps.some((step) => step.outputs.includes(path)));
  const script = steps.findLastIndex(({ kind }) => kind === 'other');
  return steps
    .map((step, index) => (index === script ? { ...step, outputs: [...step.outputs, ...unclaimed] } : step))
    .filter((step) => step.kind !== 'other' || step.outputs.length > 0);
}
