import { isReworked } from '../../analysis/cmake-project';
import { cmakeDefinitions } from '../../analysis/compiles';
import { listsAndChips } from '../../analysis/named-sources';
import type { TargetList } from '../../analysis/target-lists';
import { lastFlag } from '../../command-line/compile';
import { type Facts, hasTrait } from '../../config/facts/facts';
import { findProcessor } from '../../knowledge/processors';
import { typeOfVariable } from '../../knowledge/variables';
import { problemSentence } from '../../targets/describe';
import { parseTargetId, processorOf, type TargetProblem } from '../../targets/target-id';
import { quoted, replaceFor } from '../fixes';
import type { Rule } from '../rule';

/** Words that builds and other vendors' compilers give a meaning to. */
const NOT_MEANT_AS_GFX =
  /^(?:native|all|default|auto|off|false|none|unset|undefined|unknown|generic|(?:sm|compute)[_\d]\w*|\d\da?|1\d\da?)$/i;
/** A blank that the user is to fill in, as the default of a build argument. */
const PLACEHOLDER = /^(?:(?:change|replace|set)[-_]?me|todo|tbd|required|your[-_].*|x{3,})$/i;
/** `gfx11`, `gfx94X-dcgpu`, `gfx000`: families and placeholders. */
const FAMILY = /^gfx(?:\d{1,2}|1[0-3]\d|0+|\d*[xX]+\d*)?(?:-.*)?$/;

const VARIABLE_NAME = /^(?:[a-z]\w*_)?(?:arch(?:s|itectures?)?|targets?|gfx)(?:_list)?$/i;

/** A card's name, which only a project that reworks its list can give a meaning. */
const CARD = /^(?:mi\d{2,3}[ax]?|rx\d{3,4}(?:xtx?)?)$/i;
const SLIP = /^[gfx]{2,4}\d[\dA-Za-z]{2,4}(?::|$)/;

export const invalidTargetId: Rule = {
  id: 'invalid-target-id',
  severity: 'error',
  evidence: 'text',
  summary: 'A target ID that no compiler accepts',
  why: `A target ID is a processor in lower case, then any of \`:sramecc\` and \`:xnack\`, each with \`+\` or \`-\`, and only on a processor that has that setting. clang answers every such fault with the same hint about the format.

Text is checked only where a tool reads it as a target. Runner labels, family names such as \`gfx94X-dcgpu\`, and words that a project's own list may give a meaning (\`all\`, \`gfx11\`) are left alone.`,
  example: {
    file: 'build.sh',
    bad: 'hipcc --offload-arch=gfx1100:xnack+ saxpy.hip',
    good: 'hipcc --offload-arch=gfx1100 saxpy.hip',
  },
  *checkFile(context) {
    for (const list of listsAndChips(context)) {
      for (const item of list.items) {
        if (isVariableName(item.known ?? '', list, context.facts)) {
          const reference = item.at.file.endsWith('.ps1') ? `$${item.text}` : `\${${item.text}}`;
          yield {
            at: item.at,
            subject: { target: item.text },
            message: `${list.name} gets the word ${item.text}, not that variable's value, and the compiler rejects it as a target. Write ${reference}.`,
          };
          continue;
        }
        const { problem } = item.known === undefined ? {} : parseTargetId(item.text);
        const isCard = CARD.test(item.text) && list.consumer.separators !== undefined && !isReworked(context, list);
        if (
          !problem ||
          !(isCard || isFault(item.text, problem, list) || isCudaTargetForAmd(item.text, list, context.facts))
        )
          continue;
        yield {
          at: item.at,
          subject: { target: item.text },
          message: `${quoted(item.text)} is an invalid target ID, which the compiler rejects: ${problemSentence(problem)}`,
          fix: replaceFor(list, item, problem.suggestion, problem.certain ? 'safe' : 'guess'),
        };
      }
    }
  },
};

/** A variable's name with no `$`. A project's own list may hold names on purpose, and a template words to be replaced. */
function isVariableName(text: string, { name, assignment, compile }: TargetList, facts: Facts): boolean {
  if (!VARIABLE_NAME.test(text) || FAMILY.test(text) || PLACEHOLDER.test(text) || hasTrait(facts, 'template'))
    return false;
  if (!compile && typeOfVariable(name) !== 'targets' && name !== 'HIP_ARCHITECTURES') return false;
  const isInCMake = assignment !== undefined && /(?:CMakeLists\.txt|\.cmake)$/.test(assignment.nameAt.file);
  return isInCMake || facts.assignments.some((each) => each.name === text && each !== assignment);
}

function isFault(text: string, { kind, certain }: TargetProblem, { consumer, compile }: TargetList): boolean {
  if (kind === 'unlisted' || NOT_MEANT_AS_GFX.test(text) || PLACEHOLDER.test(text)) return false;
  const reachesTool = consumer.separators !== undefined;
  // Later compilers may give features to a processor that marks them, and a project's own list may be meant for those.
  if (kind === 'feature') return reachesTool || !findProcessor(processorOf(text))?.marksFeatures;
  if (consumer.verbatim) return compile !== undefined || /\d/.test(text);
  return SLIP.test(text) ? !FAMILY.test(text) : reachesTool && certain === true && /^(?:gfx|\d)/i.test(text);
}

/** For NVIDIA's platform these are right, so only a compiler that is plainly ROCm's makes them wrong. */
function isCudaTargetForAmd(text: string, { compile, assignment }: TargetList, facts: Facts): boolean {
  if (!/^(?:sm_\d+a?|[5-9]\d)$/.test(text)) return false;
  if (compile) return compile.driver === 'clang' && lastFlag(compile, /^-x ?hip$/) !== undefined;
  const run = assignment?.name === 'CMAKE_HIP_ARCHITECTURES' ? cmakeDefinitions(facts).get(assignment) : undefined;
  return /clang/.test(run?.variables.get('CMAKE_HIP_COMPILER')?.value.text ?? '');
}
