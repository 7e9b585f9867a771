import { runsApplication } from '../../config/commands/programs';
import { effectiveSettings } from '../../config/derived/environments';
import { findVariable, isRocmOnly } from '../../variables/variables';
import type { Rule } from '../rule';

export const settingTooLate: Rule = {
  id: 'setting-too-late',
  severity: 'warning',
  evidence: 'text',
  summary: 'A runtime variable is set after the runtime has read it',
  why: `The runtime reads its environment once, as it starts. In Python the first use of the GPU starts it, and \`torch.cuda.is_available()\` counts; importing torch does not. In a script, an export after the last program reaches nothing.

A Python file that starts other processes is left alone, since they do get the variable.`,
  example: {
    file: 'evaluate.py',
    bad: 'import os, torch\ntorch.cuda.init()\nos.environ["HIP_VISIBLE_DEVICES"] = "1"',
    good: 'import os, torch\nos.environ["HIP_VISIBLE_DEVICES"] = "1"\ntorch.cuda.init()',
  },
  *check({ facts, textOf }) {
    for (const { reason, assignment, cause } of facts.losses) {
      const { name, nameAt } = assignment;
      if (reason !== 'runtime-started' || findVariable(name)?.phase !== 'run' || /COMGR|HIPRTC/.test(name)) continue;
      yield {
        at: nameAt,
        message: `${name} is set after ${cause.text} has started the GPU runtime, which reads it only once. Move this above the first use of the GPU.`,
        related: [{ at: cause.at, message: 'The runtime starts here' }],
      };
    }
    const text = textOf(facts.file) ?? '';
    const last = facts.launches.findLastIndex(({ command }) => command);
    const command = facts.launches[last]?.command;
    if (
      !command ||
      !runsApplication(command.words) ||
      !/^#!.*sh\b/.test(text) ||
      /#.*\bsource/i.test(text) ||
      command.scope.conditional
    )
      return;
    for (const { assignment, variable } of effectiveSettings(facts)) {
      const { name, nameAt, uses, launchesBefore, scope } = assignment;
      const isLate =
        launchesBefore > last &&
        scope.kind === 'file' &&
        uses.has('exported') &&
        !uses.has('launched') &&
        !uses.has('referenced');
      if (
        !isLate ||
        variable.phase !== 'run' ||
        !isRocmOnly(name) ||
        command.env.bindings.has(name) ||
        /rocminfo|smi/.test(command.name ?? '')
      )
        continue;
      yield {
        at: nameAt,
        message: `${name} is exported after ${command.name ?? 'the program'} has run, and nothing runs after it. Move this above that command.`,
        related: [{ at: command.at, message: 'The program runs here' }],
      };
    }
  },
};
