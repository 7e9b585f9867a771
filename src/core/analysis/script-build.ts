import { groupBy } from '../../base/lists';
import { type Span, spanKey } from '../../base/span';
import { findLinkUnits, type LinkUnit, StepGraph } from '../build/link-units';
import type { WordRef } from '../build/missing-flags';
import { addsBareExport, editOf, isAssembly, type Step, stepOf } from '../build/steps';
import { withWrapperCode } from '../build/wrapper-code';
import { type Command, hasTrait, type Scope, type Word } from '../config/facts/facts';
import { HOLE, type Value } from '../config/facts/value';
import { argvOf, programRuns } from './compiles';
import type { RuleContext } from './context';
import { derived } from './derived';
import { withResponseFiles } from './response-files';

interface ScriptStep extends Step {
  readonly command: Command;
  /** With response files expanded. */
  readonly words: readonly Word[];
}

/** A hand-written build, in the form of a generated one. */
export interface ScriptBuild {
  readonly steps: readonly ScriptStep[];
  readonly graph: StepGraph;
  readonly images: readonly LinkUnit[];
}

const COMPARED = /-f(?:sanitize|profile|visibility)|-m(?:code|wave)|amdgpu-|^--.*(?:asan|sanitiz|preload|coverage)/;

/** Empty where there is no flag to compare, or `checkBuild` does it. */
export const scriptBuildOf = derived((context: RuleContext): ScriptBuild => {
  const steps = mayHoldComparedFlag(context) ? stepsOf(context) : [];
  const graph = new StepGraph(steps);
  return { steps, graph, images: findLinkUnits(graph) };
});

function mayHoldComparedFlag({ facts }: RuleContext): boolean {
  if (hasTrait(facts, 'generated')) return false;
  const tells = ({ value: { text } }: Pick<Word, 'value'>): boolean => text[0] === '@' || COMPARED.test(text);
  return (
    programRuns(facts).some(({ words }) => words.some(tells)) ||
    facts.assignments.some((assignment) => assignment.scope.kind === 'prefix' && tells(assignment))
  );
}

function stepsOf(context: RuleContext): ScriptStep[] {
  const { facts, workspace, locate } = context;
  const prefixes = groupBy(
    facts.assignments.filter(({ scope }) => scope.kind === 'prefix'),
    ({ scope }) => scope,
  );
  const exports = new Map(
    facts.writtenFiles
      .filter(({ appends, path, text }) => appends && isAssembly(path.text) && addsBareExport(text.text))
      .map(({ commandsBefore, path }) => [facts.commands[commandsBefore], spelled(path)]),
  );
  const steps: ScriptStep[] = [];
  let wrapper: Scope | undefined;
  for (const command of facts.commands) {
    // The reader has followed a wrapper that is a shell script. Its run stands for the commands inside it.
    if (wrapper && isStartedFrom(wrapper, command.scope)) continue;
    const words = withResponseFiles(context, command);
    const settings = prefixes.get(command.scope)?.map(({ name, value }) => `${name}=${spelled(value)}`);
    const argv = argvOf(words).map((text, index) => text && spelled(words[index]?.value));
    const declared = command.step && {
      inputs: command.step.inputs.map(withUnknownParts),
      outputs: command.step.outputs.map(withUnknownParts),
    };
    const edited = exports.get(command);
    const step = edited
      ? editOf({ directory: command.cwd }, edited)
      : stepOf({ argv, name: command.name, directory: command.cwd, settings, ...declared });
    wrapper = step.compile?.wrapper && command.scope;
    steps.push({ ...step, command, words });
  }
  return withWrapperCode(steps, (path, { command }) => {
    const file = locate(command, path);
    const text = file === undefined ? undefined : workspace.read(file);
    return file === undefined || text === undefined ? undefined : { file, text };
  });
}

function isStartedFrom(outer: Scope, scope: Scope | undefined): boolean {
  return (
    scope !== undefined && ((scope.kind === 'script' && scope.parent === outer) || isStartedFrom(outer, scope.parent))
  );
}

function withUnknownParts(text: string): string {
  return text.replaceAll(HOLE, '%');
}

/** As `Step` writes paths. A hole that one character spells is a shell's `*`. */
function spelled(value: Value | undefined): string {
  if (!value?.text.includes(HOLE)) return value?.text ?? '';
  return value.parts
    .map(({ text, at }) => (text === HOLE && at.end - at.start === 1 ? '*' : withUnknownParts(text)))
    .join('');
}

export function placeIn({ steps }: ScriptBuild, { command, word }: WordRef): Span | undefined {
  return steps[command]?.words[word]?.at;
}

/** Where a word's text is written, which may be a variable far from the command. */
export function originIn({ steps }: ScriptBuild, { command, word }: WordRef): Span | undefined {
  return steps[command]?.words[word]?.value.at;
}

/**
 * The line that makes a command unlike its peers. That is its own, unless they come from the same function, loop or
 * pattern rule; then it is where its other flags, or else its source, are written.
 */
export function placeOfDifference(build: ScriptBuild, at: WordRef, peers: readonly WordRef[]): Span | undefined {
  const own = placeIn(build, at);
  const others = peers.flatMap(({ command }) => build.steps[command]?.words ?? []);
  if (!own || !others.some((word) => spanKey(word.at) === spanKey(own))) return own;
  const shared = new Set(others.flatMap(({ value }) => value.places.map(spanKey)));
  const { compile, words = [] } = build.steps[at.command] ?? {};
  const telling = [...(compile?.flags ?? []).filter(({ text }) => !text.startsWith('-o')), ...(compile?.inputs ?? [])];
  const places = telling.flatMap(({ index }) => words[index]?.value.places ?? []);
  return places.find((place) => !shared.has(spanKey(place))) ?? own;
}
