import type { Command } from 'commander';
import { InputError } from '../../base/input-error';
import { alignColumns } from '../../base/table';
import { rulePage, RULES } from '../../core';
import { type Format, formatOption } from '../options';
import { printJson, printReport } from '../output';

export function registerRules(program: Command): void {
  program
    .command('rules')
    .description("list what 'check' looks for, or explain one rule")
    .argument('[rule]', "a rule's id")
    .addOption(formatOption())
    .action((id: string | undefined, { format }: { format: Format }) => {
      const rules = RULES.filter((rule) => id === undefined || rule.id === id);
      if (rules.length === 0) throw new InputError(`there is no rule '${id}'; 'rocm-lens rules' lists them`);
      if (format === 'json') printJson({ rules: rules.map((rule) => ({ ...rule, page: rulePage(rule) })) });
      else if (id === undefined)
        printReport('rules', alignColumns(rules.map((rule) => [rule.id, rule.severity, rule.evidence, rule.summary])));
      else
        printReport(
          'rule',
          rules.flatMap((rule) => rulePage(rule).trimEnd().split('\n')),
        );
    });
}
