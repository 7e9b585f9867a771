import type { Span } from '../../base/span';
import { type BuildCommand, type Step, stepOf } from './steps';
import { LRUCache } from 'lru-cache';
import { resolvePath } from '../../base/paths';
import { runsCMakeScript } from '../command-line/wrapped-compile';

/** A step read from a generated build file. */
export interface BuildStep extends Step {
  readonly at: Span;
  /** Whether its output was made by an earlier form of the command. Undefined when the build tool kept no record. */
  readonly isOutdated?: () => boolean | undefined;
}

/** No audit reads these, and a large build holds millions of them. */
const UNREAD_FLAG = /^-(?:[IDU].|W(?!l,)|isystem.)/;

/** Runs of such flags that have no quoting, which can go before a line is split. */
const UNREAD_RUN = /(?<!-X\w{1,20})(?: -(?:[IDU]|W(?!l,)|isystem)[^\s"'\\$`&|;]+(?= ))+/g;
const NAMES_DEPENDENCY_FILE = /^-M[FTQ]$/;
const SOURCE_TYPE = /^[^-@].*?(\.(?:hip|cu|cpp|cc|cxx|c))$/;

/** What is the same in the compiles of many files, by their words without those files. */
const patterns = new LRUCache<string, Step>({ max: 1_000 });

export function withoutUnreadFlags(line: string): string {
  return line.includes(' -P ') ? line : line.replace(UNREAD_RUN, '');
}

export function generatedStep(whole: BuildCommand): Step {
  const { argv, directory, target, inputs, outputs, expected, settings } = whole;
  if (runsCMakeScript(argv)) return stepOf(whole);
  const isRead = (word = '', index: number): boolean => !UNREAD_FLAG.test(word) || /^-X/.test(argv[index - 1] ?? '');
  const command = { argv: argv.filter(isRead), directory, target, inputs, outputs, expected, settings };
  return (settings?.length ? undefined : fromPattern(command)) ?? stepOf(command);
}

/** A compile of one source into one object shares its `compile`, in which the two have made-up names, with its like. */
function fromPattern({ argv, directory = '/', target }: BuildCommand): Step | undefined {
  let source: string | undefined;
  let object: string | undefined;
  const words = argv.map((word = '@unknown', index) => {
    const before = argv[index - 1] ?? '';
    const type = word.startsWith('-') ? undefined : SOURCE_TYPE.exec(word)?.[1];
    if (before === '-o') return ((object = word), 'object');
    if (NAMES_DEPENDENCY_FILE.test(before)) return 'dependencies';
    return type ? ((source = word), `source${type}`) : word;
  });
  if (source === undefined || object === undefined || object === '@unknown' || !words.includes('-c')) return undefined;

  const key = words.join('\0');
  const pattern = patterns.get(key) ?? stepOf({ argv: key.split('\0') });
  patterns.set(key, pattern);
  const { kind, links, compile, linkerFlags, complete, inputs } = pattern;
  const isPlain = complete && !links && kind !== 'other' && inputs.length === 1 && inputs[0]?.startsWith('/source.');
  if (!isPlain || words.filter((word) => word.startsWith('source.')).length > 1) return undefined;
  const outputs = [resolvePath(directory, object)];
  return {
    kind,
    links,
    compile,
    linkerFlags,
    inputs: [resolvePath(directory, source)],
    outputs,
    directory,
    target,
    complete,
  };
}

/** The steps of one rule. Outputs that no known tool writes are put down to its last other command, such as a script. */
export function stepsOfRule(
  commands: readonly BuildCommand[],
  { inputs, outputs }: Required<Pick<BuildCommand, 'inputs' | 'outputs'>>,
): Step[] {
  const steps = commands.map(({ argv, directory, target, settings }) =>
    generatedStep({ argv, directory, target, settings, inputs, expected: outputs }),
  );
  if (steps.length === 1 && steps[0]?.kind !== 'other') return steps;
  const unclaimed = outputs.filter((path) => !steps.some((step) => step.outputs.includes(path)));
  const script = steps.findLastIndex(({ kind }) => kind === 'other');
  return steps
    .map((step, index) => (index === script ? { ...step, outputs: [...step.outputs, ...unclaimed] } : step))
    .filter((step) => step.kind !== 'other' || step.outputs.length > 0);
}
