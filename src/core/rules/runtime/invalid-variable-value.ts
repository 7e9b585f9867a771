import { isInAmdCompany } from '../../analysis/amd-company';
import { effectiveSettings } from '../../analysis/environments';
import { isJudgeable, placeOf } from '../../analysis/values';
import { type Assignment, type Facts, hasTrait } from '../../config/facts/facts';
import type { Report } from '../../findings/finding';
import type { RocmVariable } from '../../knowledge/schemas/general';
import { misreading } from '../../knowledge/variable-values';
import { isLinuxOnly, isRetired } from '../../knowledge/variables';
import { quoted, replaceFor } from '../fixes';
import type { Rule } from '../rule';

const RUN_ON = /^[\d.,]+\s+[A-Z_]+=/;

export const invalidVariableValue: Rule = {
  id: 'invalid-variable-value',
  severity: 'warning',
  evidence: 'text',
  summary: 'A variable has a value that the tool which reads it does not understand',
  why: "Each tool parses values in its own way. The HSA runtime's switches are exactly `0` or `1`; HIP and RCCL read any word in a numeric setting as 0; flash-attn wants `TRUE`; ollama takes `off` for on, and ggml takes even `0` for on. PyTorch stops on a malformed option of its allocator. A variable that NVIDIA's users set too is checked only in a file that mentions ROCm, or for an AMD GPU. `HIP_PLATFORM` is `amd` or `nvidia`; hip-config stops on the old `hcc`. A `~` in a path stays as it is unless a shell sees it outside quotes.",
  example: { file: '.env', bad: 'HSA_XNACK=true', good: 'HSA_XNACK=1' },
  *checkFile(context) {
    const { facts } = context;
    for (const { assignment, variable } of effectiveSettings(facts)) {
      const { name, value, valueAt, uses, scope } = assignment;
      if (!uses.has('exported') || (isLinuxOnly(variable) && scope.site.windows) || value.text === '') continue;
      if (isRetired(variable) || !isInAmdCompany(context, variable, assignment)) continue;
      const subject = { variable: name };
      const report = isJudgeable(facts, assignment) && judge(facts, assignment, variable);
      if (report) yield { ...report, subject };
      else if (
        RUN_ON.test(value.text) &&
        /^(?:mask|override|switch|boolean|integer|choice)$/.test(variable.value.type)
      ) {
        const message = `The value of ${name} runs on into the next setting, so it cannot be read. Give each setting its own line, or its own quotes.`;
        yield { at: valueAt, message, subject };
      }
    }
  },
};

function judge(facts: Facts, assignment: Assignment, variable: RocmVariable): Report | undefined {
  const { name, value, scope } = assignment;
  const { value: kind, values = [] } = variable;
  // A .env file may be sourced.
  if (kind.type === 'path') return hasTrait(facts, 'env-file', value.at.file) ? undefined : unexpandedHome(assignment);
  // A condition may keep an old value for the releases that need it.
  if (kind.type === 'enum' && scope.uncertain && kind.retired.includes(value.text)) return undefined;
  // YAML's True is a boolean, which Compose and GitHub Actions pass on in lower case.
  const mayBeLowered = /\.ya?ml$/.test(value.at.file) && /^(?:true|false)$/i.test(value.text);
  if (mayBeLowered && !misreading(variable, value.text.toLowerCase(), '')) return undefined;
  const found = misreading(variable, value.text, quoted(value.text));
  return (
    found && {
      at: placeOf(assignment),
      message: `${name} ${found.effect}.${found.meant ? ` Write ${found.meant}.` : ''}`,
      fix: replaceFor(assignment, value, found.meant, values.length === 2 ? 'safe' : 'guess'),
    }
  );
}

/** A value that the file pastes into a command may yet meet a shell. */
function unexpandedHome(assignment: Assignment): Report | undefined {
  const { name, value, uses } = assignment;
  if (!value.text.startsWith('~/') || uses.has('referenced')) return undefined;
  return {
    at: placeOf(assignment),
    message: `Only a shell expands ~, and only outside quotes, so here ${name} names a folder called ~. Write the whole path.`,
  };
}
