import { effectiveSettings } from '../../analysis/environments';
import { isAccidentallyEmpty, isJudgeable, placeOf } from '../../analysis/values';
import type { Assignment } from '../../config/facts/facts';
import type { Report } from '../../findings/finding';
import { findProcessor } from '../../knowledge/processors';
import { LAST_CLOSED_MAJOR } from '../../knowledge/tables/processors';
import { type Override, overrideFor, parseOverride } from '../../targets/override';
import { parseTargetId } from '../../targets/target-id';
import { quoted, replaceFor } from '../fixes';
import type { Rule } from '../rule';

export const malformedGfxOverride: Rule = {
  id: 'malformed-gfx-override',
  severity: 'error',
  evidence: 'text',
  blames: 'variable',
  summary: 'HSA_OVERRIDE_GFX_VERSION is not three decimal numbers that name a processor',
  why: `The runtime reads the value as \`major.minor.stepping\`, all decimal: gfx1030 is \`10.3.0\` and gfx90a is \`9.0.10\`. With anything else, an empty value included, it fails to list the GPUs and the program finds none.

To make the override optional in Compose, list the bare name: \`\${NAME:-}\` defines it as empty.`,
  example: { file: '.env', bad: 'HSA_OVERRIDE_GFX_VERSION=gfx1030', good: 'HSA_OVERRIDE_GFX_VERSION=10.3.0' },
  *checkFile(context) {
    for (const { assignment, variable } of effectiveSettings(context.facts)) {
      if (variable.value.type !== 'override' || assignment.scope.site.windows) continue;
      const { name, value } = assignment;
      if (isAccidentallyEmpty(context.facts, assignment)) {
        const message = `${name} is set but empty here. The runtime takes that as a malformed version and finds no GPU. Leave it unset unless it has a value such as 10.3.0.`;
        yield { at: assignment.valueAt, severity: 'warning', message, subject: { variable: name } };
      } else if (value.text !== '' && isJudgeable(context.facts, assignment)) {
        const override = parseOverride(value.text);
        if (!override) yield malformed(assignment);
        else if (!findProcessor(override.processor)) yield noSuchProcessor(assignment, override);
      }
    }
  },
};

function malformed(assignment: Assignment): Report {
  const { name, value } = assignment;
  const meant = intendedValue(value.text.trim());
  const rewrite = meant ? `Write ${meant}.` : 'For gfx1030, for example, write 10.3.0.';
  const advice = meant === value.text.trim() ? `Remove the space after ${meant}.` : rewrite;
  return {
    at: placeOf(assignment),
    subject: { variable: name },
    message: `${name} must be three decimal numbers and nothing else; with ${quoted(value.text)} the runtime finds no GPU. ${advice}`,
    // A bare major, such as 11, could be any processor of that generation.
    fix: replaceFor(assignment, value, meant, /^\d\d?$/.test(value.text) ? 'guess' : 'safe'),
  };
}

function intendedValue(text: string): string | undefined {
  const numbers = /^v?(\d+)[.,_-]([\da-f]+)(?:[.,_-]([\da-f]+))?(?:\.0)?(?:\s+#.*|[;,.])?$/.exec(text);
  const digit = (part = '0'): string => (/^\d+$/.test(part) ? Number(part).toString(16) : part);
  const name = numbers
    ? `gfx${numbers[1]}${digit(numbers[2])}${digit(numbers[3])}`
    : /^\d\d$/.test(text)
      ? `gfx${text}00`
      : text;
  const { processor, problem } = parseTargetId(name);
  const found = processor?.name ?? (problem?.certain ? problem.suggestion : undefined);
  return found && overrideFor(found);
}

function noSuchProcessor(assignment: Assignment, { version, processor }: Override): Report {
  const { name, value } = assignment;
  const meant =
    intendedValue(value.text.replaceAll('.', '').replace(/0$/, '')) ?? intendedValue(value.text.replaceAll('.', ''));
  const mayBeNew =
    version.major > LAST_CLOSED_MAJOR && version.major < 20 && version.minor < 10 && version.stepping < 16;
  return {
    at: placeOf(assignment),
    subject: { variable: name },
    severity: mayBeNew ? 'info' : 'error',
    message: `${name}=${value.text} makes the GPU pose as ${processor}, which is not a known processor, so the runtime has no code for it.${meant ? ` Did you mean ${meant}?` : ''}`,
    fix: replaceFor(assignment, value, meant, 'guess'),
  };
}
