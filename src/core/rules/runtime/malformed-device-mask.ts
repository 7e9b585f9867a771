import { countOf } from '../../../base/prose';
import type { RuleContext } from '../../analysis/context';
import { effectiveSettings, firstLaunches } from '../../analysis/environments';
import { isMeantForRocm } from '../../analysis/gpus';
import { isAccidentallyEmpty, isJudgeable, placeOf } from '../../analysis/values';
import type { Assignment } from '../../config/facts/facts';
import type { RocmVariable } from '../../knowledge/schemas/general';
import { HIP_MASK } from '../../knowledge/tables/variables';
import { isLinuxOnly } from '../../knowledge/variables';
import { parseMask } from '../../runtime/masks';
import { quoted, replaceFor } from '../fixes';
import type { Rule } from '../rule';

const HIDES_ALL_ON_PURPOSE = /^\s*(?:-1|none|void|NoDevFiles|)\s*$/i;

export const malformedDeviceMask: Rule = {
  id: 'malformed-device-mask',
  severity: 'error',
  evidence: 'text',
  summary: 'A device mask, such as HIP_VISIBLE_DEVICES, has an item that the runtime cannot read',
  why: `A mask is a list of indices or \`GPU-<uuid>\` names, separated by commas. The runtime silently stops at the first item that it cannot read. HIP does not trim spaces; ROCR also stops at a repeated index; neither knows ranges or \`all\`.

\`-1\` and an empty value hide every GPU and are taken as deliberate, unless the value is empty only because a default such as \`\${NAME:-}\` made it so.`,
  example: { file: 'run.sh', bad: 'export HIP_VISIBLE_DEVICES="0, 1"', good: 'export HIP_VISIBLE_DEVICES="0,1"' },
  *checkFile(context) {
    for (const { assignment, variable } of effectiveSettings(context.facts)) {
      if (variable.value.type !== 'mask' || !isReadByRocm(context, assignment, variable)) continue;
      const { name, value, valueAt } = assignment;
      if (
        isAccidentallyEmpty(context.facts, assignment) &&
        assignment.refersTo.some(({ hasEmptyDefault }) => hasEmptyDefault)
      ) {
        yield {
          at: valueAt,
          subject: { variable: name },
          severity: 'warning',
          message: `Unless the caller sets ${name}, this defines it as empty, which hides every GPU. Leave it unset instead.`,
        };
      }
      const { entries, stop } =
        isJudgeable(context.facts, assignment) && !HIDES_ALL_ON_PURPOSE.test(value.text)
          ? parseMask(name, value.text)
          : { entries: [], stop: undefined };
      if (!stop || stop.token === '-1') continue;
      const mended = mend(value.text);
      const fault =
        stop.reason === 'repeated'
          ? `repeats ${stop.token.trim()}`
          : `has the item ${quoted(stop.token)}, which is not a GPU index`;
      yield {
        at: placeOf(assignment),
        subject: { variable: name },
        message: `${name} ${fault}; the runtime stops reading there and is left with ${entries.length === 0 ? 'no GPU' : countOf(entries.length, 'GPU')}. ${adviceFor(value.text, mended)}`,
        fix: replaceFor(assignment, value, mended, stop.reason === 'repeated' ? 'guess' : 'safe'),
      };
    }
  },
};

function adviceFor(text: string, mended: string | undefined): string {
  if (mended) return mended === text.trim() ? 'Remove the space beside it.' : `Write ${mended}.`;
  return /^all$/i.test(text) ? 'To use every GPU, leave it unset.' : 'Write indices separated by commas, such as 0,1.';
}

function isReadByRocm(context: RuleContext, assignment: Assignment, variable: RocmVariable): boolean {
  const { name, scope } = assignment;
  if (isLinuxOnly(variable)) return !scope.site.windows;
  const env = firstLaunches(context.facts).get(assignment)?.env;
  return isMeantForRocm(context, name, env, scope) && (name === HIP_MASK || !env?.bindings.get(HIP_MASK)?.value);
}

function mend(text: string): string | undefined {
  const items = text
    .replace(/^\[|\]$|\s+#.*/g, '')
    .trim()
    .split(/[\s,;:]+/)
    .filter(Boolean);
  const indices = items.flatMap((item) => {
    const [, first, last = first] = /^(\d{1,2})(?:(?:-|\.\.)(\d{1,2}))?$/.exec(item) ?? [];
    return first === undefined || Number(last) < Number(first)
      ? [NaN]
      : Array.from({ length: Number(last) - Number(first) + 1 }, (_, step) => Number(first) + step);
  });
  return indices.length > 0 && !indices.includes(NaN) ? [...new Set(indices)].join(',') : undefined;
}
