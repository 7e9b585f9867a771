import type { Command } from 'commander';
import { printable } from '../../base/prose';
import { alignColumns } from '../../base/table';
import { availabilityFacts, availabilityOf, describeTargetOrCard, targetFacts } from '../../core';
import { type Format, formatOption } from '../options';
import { EXIT_FINE, EXIT_FOUND, printJson, printReport } from '../output';

export function registerTarget(program: Command): void {
  program
    .command('target')
    .description('say whether a target ID is valid and what it means, or which one a card has')
    .argument('<id...>', 'such as gfx90a:xnack+, 7800XT or Strix Halo')
    .addOption(formatOption())
    .action((words: string[], { format }: { format: Format }) => {
      const id = words.join(' ');
      const target = describeTargetOrCard(id);
      const availability = availabilityOf(target.processor);
      if (format === 'json') printJson({ ...target, availability });
      else {
        const facts = alignColumns(targetFacts(target, availabilityFacts(availability))).map((line) => `  ${line}`);
        const card = target.matches[0] ? `, the target of the ${target.matches[0].name}` : '';
        const title = target.valid ? `${target.canonical}${card}` : `${id} is not a valid target ID`;
        printReport('target', [title, ...target.problems].map(printable).concat(facts));
      }
      process.exitCode = target.valid ? EXIT_FINE : EXIT_FOUND;
    });
}
