import { basename, join } from '../../../base/paths';
import type { Span } from '../../../base/span';
import type { RuleContext } from '../../analysis/context';
import { textWithLineEnds } from '../../analysis/repositories';
import type { Pin } from '../../analysis/repository-pins';
import { HOLE } from '../../config/facts/value';
import type { Report } from '../../findings/finding';
import { neighboursOf } from '../../analysis/surroundings';

export interface PinFault {
  readonly at: Span;
  readonly problem: string;
  readonly advice: string;
}

const IS_READ = /^\/etc\/apt\/preferences(?:\.d\/+(?:[\w:-]+|[\w.:-]+\.pref))?$/;
const USE_PRINTF = "Write it with printf 'Package: *\\nPin: release o=repo.radeon.com\\nPin-Priority: 600\\n'.";

/** A pin that stops every run of apt. */
export function unreadablePin({ path, text, at, shell }: Pin): Report | undefined {
  if (shell !== 'dash' || !IS_READ.test(path.text) || !/^-e Package:.*radeon/s.test(text.text)) return undefined;
  return {
    at,
    message: `RUN's shell is dash, whose echo writes the -e into the pin, so apt stops with "no Package header". ${USE_PRINTF}`,
  };
}

/** Why the pin surely does not put AMD's repository first. */
export function pinFault(context: RuleContext, pin: Pin): PinFault | undefined {
  return wrongPlace(pin) ?? emptyArgument(context, pin) ?? wrongText(pin);
}

function wrongPlace({ path, at }: Pin): PinFault | undefined {
  if (!path.known?.startsWith('/etc/apt/') || IS_READ.test(path.text)) return undefined;
  const problem = path.text.startsWith('/etc/apt/preferences.d/')
    ? `apt ignores ${basename(path.text)}, since a pin's name may have no extension but .pref`
    : `apt looks for no pin in ${path.text}`;
  return { at, problem, advice: 'Write it to /etc/apt/preferences.d/rocm-pin-600.' };
}

function wrongText({ text, at, shell }: Pin): PinFault | undefined {
  if (text.known === undefined) return undefined;
  const fault = (problem: string, advice = USE_PRINTF): PinFault => ({ at, problem, advice });
  if (text.text.trim() === '') return fault('The pin file is written empty');
  const meant = textWithLineEnds(text).text;
  // A pin of something else, such as one that holds Ubuntu's packages back, may do as well.
  if (!meant.includes('radeon') || meant.match(/Pin:/gi)?.length !== 1) return undefined;
  if (shell === 'bash' && /\\nPin/.test(text.text))
    return fault('bash leaves \\n as it is written here, so the pin lands on one line');
  if (!/^Pin:/im.test(meant) || !/^Pin-Priority:/im.test(meant))
    return fault('Pin and Pin-Priority do not each start a line of the file');
  if (/^Pin:.*(?:https?:|radeon\.com\/)/im.test(meant))
    return fault(
      'The pin gives an address, but apt expects the plain name repo.radeon.com',
      'Write "Pin: release o=repo.radeon.com".',
    );
  const priority = Number(/^Pin-Priority: *(\d+)/im.exec(meant)?.[1]);
  return priority <= 500 ? fault(`A priority of ${priority} is not above the usual 500`, 'Write 600.') : undefined;
}

/** The whole text is a build argument with no default, of which no file nearby speaks. */
function emptyArgument(context: RuleContext, { text, at, scope }: Pin): PinFault | undefined {
  if (text.text !== HOLE || scope.site.kind !== 'build') return undefined;
  const { facts, workspace, root } = context;
  const declared = facts.assignments.find(({ nameAt }) => text.isFrom(nameAt));
  if (!declared?.isDefault || declared.valueAt.start !== declared.nameAt.start) return undefined;
  const { name } = declared;
  const workflows = join(root, '.github/workflows');
  const others = [...neighboursOf(context, facts), ...workspace.list(workflows).map((file) => join(workflows, file))];
  const gives = new RegExp(`(?<!ARG +|\\$\\{?)\\b${name}\\b`);
  if (others.some((path) => gives.test(workspace.read(path) ?? ''))) return undefined;
  return {
    at,
    problem: `${name} has no default and no file nearby gives it, so the pin is empty unless the build has --build-arg ${name}`,
    advice: USE_PRINTF,
  };
}
