import { formatSignature } from '../../bitcode/signature';
import { flagsTaking } from '../../knowledge/flags';
import { findProcessor } from '../../knowledge/processors';
import type { Processor, RocmVariable } from '../../knowledge/schemas/general';
import { PROCESSORS } from '../../knowledge/tables/processors';
import { ROCM_VARIABLES } from '../../knowledge/tables/variables';
import { findVariable, isRetired, readersOf } from '../../knowledge/variables';
import type { Machine } from '../../machine/machine';
import { definitionsOn } from '../../resolve/on-demand';
import { usualOverride } from '../../runtime/overrides';
import { overrideFor } from '../../targets/override';
import { cardSummary } from './cards';
import { targetMarkdown } from './hover-target';
import { describeVariable } from './hover-variable';
import { lineAround } from './tokens';
import { groupBy } from '../../../base/lists';
import { cardsStartingWith } from '../../knowledge/cards';

export interface Suggestion {
  readonly kind: 'variable' | 'target' | 'feature' | 'value' | 'function';
  readonly label: string;
  readonly insert: string;
  readonly detail: string;
  /** Markdown. */
  readonly documentation?: string;
}

interface Completion {
  /** The text before the cursor that a suggestion replaces. */
  readonly typed: string;
  /** Those that fit what was typed, best first. */
  readonly suggestions: readonly Suggestion[];
}

const TARGET_OPTION = new RegExp(String.raw`(?:${flagsTaking('targets')})=["']?|rocdl.*\bchip\s*=\s*"?`, 'g');
const NAME = String.raw`([A-Z][A-Z\d_]+)`;
/** Each way to give a variable its value, up to the quote or bracket that opens it. */
const SETTINGS = [
  String.raw`(?:-D|\b)${NAME}(?::STRING)?["']?\]?\s*[?:+]?=\s*\[?["']?`, // shell, Make, -D, Python
  String.raw`\b${NAME}["']?:(?:\s+\[?["']?|")`, // YAML, JSON
  String.raw`["']${NAME}["'],\s*["']`, // setenv("NAME", "
  String.raw`(?:\bset\(|\blist\(\s*(?:APPEND|PREPEND)\s|\bENV )\s*${NAME}\s+"?`, // CMake, Dockerfile
  String.raw`\b(HIP_ARCHITECTURES)\s+"?`, // a CMake property
  String.raw`\bname:\s*["']?${NAME}["']?,?\s+value:\s*["']?`, // Kubernetes
  String.raw`\$\{${NAME}:?[-=]["']?`, // a shell's default
].map((source) => new RegExp(source, 'g'));
/** Items that are done with, right or wrong, and the opening of a default. */
const FINISHED_ITEMS =
  /^(?:(?:(?:gfx[\w:+-]*|native|\$\{\w+\}|[\w:+-]+(?=[,;]))["']?[,;\s\\]+["']?)|\$\{\w+:?[-=]["']?|#.*\n\s*)*/;
/** The start of a statement that is still open where the line starts: a CMake call, or a Kubernetes variable. */
const OPEN_STATEMENT = /\b(?:set|list|set_target_properties|set_property)\([^()]*$|\bname:.*\n\s*value:.*$/;
const STATEMENT_REACH = 1_000;
const READS_ENVIRONMENT = /(?:getenv\(|ENV\[|ENV, )"\w*$/;

const FEATURE_MEANINGS: Readonly<Record<string, string>> = {
  'xnack+': 'runs only with HSA_XNACK=1',
  'xnack-': 'runs only with XNACK off',
  'sramecc+': 'runs only with SRAM ECC on',
  'sramecc-': 'runs only with SRAM ECC off',
};

/**
 * Variable names are offered in configuration files; other sources get them only inside `getenv("`. The functions of the
 * device libraries are those of the machine.
 */
export function complete(text: string, offset: number, isConfiguration: boolean, machine?: () => Machine): Completion {
  const before = text.slice(lineAround(text, offset).start, offset);
  const candidates = [
    () => completeFunction(before, machine),
    () => completeValue(before),
    () =>
      completeValue(
        OPEN_STATEMENT.exec(text.slice(Math.max(0, offset - STATEMENT_REACH), offset))?.[0].replaceAll('\r', '') ?? '',
      ),
    () => completeTarget(/(?<![\w-])gfx[\w-]*(?::\w+[+-])*(?::\w+)?$/.exec(before)?.[0]),
    () => (isConfiguration || READS_ENVIRONMENT.test(before) ? completeName(before) : undefined),
  ];
  return (
    candidates.map((attempt) => attempt()).find((found) => found?.suggestions.length) ?? { typed: '', suggestions: [] }
  );
}

function completeFunction(before: string, machine?: () => Machine): Completion | undefined {
  const typed = /\b__oc\w*$/.exec(before)?.[0];
  const definitions = typed && machine ? definitionsOn(machine()) : undefined;
  if (!typed || !definitions) return undefined;
  const suggestions = [...definitions.values()]
    .filter(({ name }) => name.startsWith(typed))
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .map(({ name, signature }): Suggestion => ({
      kind: 'function',
      label: name,
      insert: name,
      detail: formatSignature(name, signature).replace(`@${name}`, ''),
    }));
  return { typed, suggestions };
}

/** What follows the last option or variable on the line that takes targets or a fixed set of values. */
function completeValue(before: string): Completion | undefined {
  const options = Array.from(before.matchAll(TARGET_OPTION), (match) => ({ match, variable: undefined }));
  const settings = SETTINGS.flatMap((pattern) => [...before.matchAll(pattern)]).map((match) => ({
    match,
    variable: findVariable(match[1] === 'HIP_ARCHITECTURES' ? `CMAKE_${match[1]}` : (match[1] ?? '')),
  }));
  const last = [...options, ...settings.filter(({ variable }) => variable)].sort(
    (a, b) => b.match.index - a.match.index,
  )[0];
  if (!last) return undefined;
  const value = before.slice(last.match.index + last.match[0].length);
  if (!last.variable || last.variable.value.type === 'targets') {
    return hasEnded(last.match[0], value) ? undefined : completeTarget(value.replace(FINISHED_ITEMS, ''));
  }
  return last.variable.value.type === 'override'
    ? completeOverride(value.replace(/^\$\{\w+:?[-=]/, ''))
    : completeFixed(last.variable, value);
}

/** A quoted list ends at its quote, and a bare one after `=` at the command's next word. */
function hasEnded(opening: string, value: string): boolean {
  if (/(?<!\[)["']$/.test(opening)) return /["']/.test(value);
  return opening.endsWith('=') && /gfx[\w:+-]+\s/.test(value);
}

/** Newest first, with those that name cards ahead of the rest. */
const OFFERED = PROCESSORS.filter(({ successor }) => !successor)
  .toReversed()
  .sort((a, b) => Number(b.cards.length > 0) - Number(a.cards.length > 0));

function byCard(typed: string, insertOf: (processor: Processor) => string | undefined): Suggestion[] {
  const cards = /^[a-z\d][\w ()+-]*$/i.test(typed)
    ? groupBy(cardsStartingWith(typed), ({ processor }) => processor)
    : undefined;
  return OFFERED.flatMap((processor) => {
    const insert = insertOf(processor);
    const named = (insert && cards?.get(processor.name)) || [];
    return named.map(({ name }): Suggestion => ({
      kind: 'target',
      label: name,
      insert: insert ?? '',
      detail: insert ?? '',
      documentation: targetMarkdown(processor.name),
    }));
  });
}

function completeTarget(typed: string | undefined): Completion | undefined {
  if (typed === undefined) return undefined;
  if (typed.includes(':')) return completeFeature(typed);
  const byName = OFFERED.filter(({ name }) => name.startsWith(typed) || name.startsWith(`gfx${typed}`)).map(
    (processor): Suggestion => ({
      kind: 'target',
      label: processor.name,
      insert: processor.name,
      detail: cardSummary(processor, 2) || processor.architecture,
      documentation: targetMarkdown(processor.name),
    }),
  );
  return { typed, suggestions: [...byName, ...byCard(typed, ({ name }) => name)] };
}

function completeFeature(id: string): Completion {
  const [name = '', ...settings] = id.split(':');
  const typed = settings.pop() ?? '';
  const suggestions = (findProcessor(name)?.features ?? [])
    .filter((feature) => !settings.some((setting) => setting.startsWith(feature)))
    .flatMap((feature) => [`${feature}+`, `${feature}-`])
    .filter((label) => label.startsWith(typed))
    .map((label): Suggestion => ({ kind: 'feature', label, insert: label, detail: FEATURE_MEANINGS[label] ?? '' }));
  return { typed, suggestions };
}

function completeOverride(typed: string): Completion {
  const usual = PROCESSORS.flatMap((processor): Suggestion[] => {
    const label = processor.standIn && overrideFor(processor.name);
    return label?.startsWith(typed)
      ? [{ kind: 'value', label, insert: label, detail: `${processor.name}: ${cardSummary(processor, 2)}` }]
      : [];
  });
  return { typed, suggestions: usual.length > 0 ? usual : byCard(typed, ({ name }) => usualOverride(name)) };
}

function completeFixed({ values = [], syntax }: RocmVariable, typed: string): Completion {
  const fitting = values.filter((value) => value.startsWith(typed));
  return {
    typed,
    suggestions: fitting.map((label) => ({ kind: 'value', label, insert: label, detail: '', documentation: syntax })),
  };
}

function ownerOf(variable: RocmVariable): string {
  const [reader] = readersOf(variable);
  return variable.cmake ? 'CMake' : reader?.outsideRocm ? reader.title : 'ROCm';
}

/** Only true prefixes: any suggestion at all turns off the editor's own word completion. */
function completeName(before: string): Completion | undefined {
  const typed = /(?:-D|\b)([A-Z][A-Z\d_]+)$/.exec(before)?.[1];
  if (!typed) return undefined;
  const suggestions = ROCM_VARIABLES.filter((variable) => variable.name.startsWith(typed) && !isRetired(variable)).map(
    (variable): Suggestion => ({
      kind: 'variable',
      label: variable.name,
      insert: variable.name,
      detail: ownerOf(variable),
      documentation: describeVariable(variable),
    }),
  );
  return { typed, suggestions };
}
