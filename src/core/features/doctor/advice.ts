import type { Severity, Subject } from '../../findings/finding';
import type { Origin } from '../../machine/environment';

export interface Advice {
  /** Names the kind of fault, and stays the same from release to release. A rule's advice has the rule's id. */
  readonly id: string;
  readonly severity: Severity;
  readonly message: string;
  /** The line to change. */
  readonly origin?: Origin;
  /** The rule that found it, where one did. */
  readonly rule?: string;
  readonly subject?: Subject;
}

export const COMPILING_TITLE = 'If you compile GPU code';

/** A compiler that is installed may never be used, so its faults are told apart from the machine's, unless a setting causes them. */
export function splitAdvice(advice: readonly Advice[]): { general: Advice[]; compiling: Advice[] } {
  const isOfTool = ({ id, severity }: Advice): boolean => /^tools?-/.test(id) && severity !== 'error';
  return { general: advice.filter((each) => !isOfTool(each)), compiling: advice.filter(isOfTool) };
}
