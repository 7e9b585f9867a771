import { AUDITS } from '../audit';
import type { RuleInfo } from '../findings/finding';
import { CONFIG_RULES } from '../rules';
import { invalidSettings } from './settings';

/** Every rule once, in the order of their ids. Some are both a rule on configuration and an audit. */
export function allRules(): RuleInfo[] {
  const byId = new Map<string, RuleInfo>([...AUDITS, ...CONFIG_RULES, invalidSettings].map((rule) => [rule.id, rule]));
  return [...byId.values()].sort((a, b) => (a.id < b.id ? -1 : 1));
}
