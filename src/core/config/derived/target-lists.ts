import type { Span } from '../../text/span';
import { definitionOf } from '../commands/build-settings';
import type { Assignment, Command, Env, Facts, Scope, Word } from '../model/facts';
import { HOLE, type Value } from '../model/value';
import { type Compile, compilesOf, programRuns } from './compiles';
import { derived } from './derived';
import { effectiveSettings, firstLaunches } from './environments';

interface ListConsumer {
  readonly reader: string;
  /** The characters that separate targets for it, the best first; empty where it takes just one. Undefined when not known. */
  readonly separators: string | undefined;
  /** Whether each item goes to the compiler as it is. Otherwise a project may give words such as `gfx11` a meaning. */
  readonly verbatim: boolean;
}

/** A place where text is read as target IDs. */
export interface TargetList {
  /** The variable or flag. */
  readonly name: string;
  readonly consumer: ListConsumer;
  readonly written: Value;
  /** Cut at every separator, right or wrong. An item may be unknown. */
  readonly items: readonly Value[];
  /** Where it is used, which may be far from where its items were written. */
  readonly at: Span;
  readonly scope: Scope;
  readonly env?: Env;
  readonly compile?: Compile;
  readonly assignment?: Assignment;
}

const CLANG: ListConsumer = { reader: 'clang', separators: ',', verbatim: true };
const PROJECT: ListConsumer = { reader: 'the compiler', separators: undefined, verbatim: false };
const HIP_LANGUAGE: ListConsumer = { reader: 'CMake', separators: ';,', verbatim: true };
const HIP_PACKAGE: ListConsumer = { ...HIP_LANGUAGE, verbatim: false };
const single = (reader: string): ListConsumer => ({ reader, separators: '', verbatim: true });

const CMAKE_CONSUMERS = new Map([
  ['CMAKE_HIP_ARCHITECTURES', HIP_LANGUAGE],
  ['HIP_ARCHITECTURES', HIP_LANGUAGE],
  ['GPU_TARGETS', HIP_PACKAGE],
  ['AMDGPU_TARGETS', HIP_PACKAGE],
]);
const ENV_CONSUMERS = new Map<string, ListConsumer>([
  ['PYTORCH_ROCM_ARCH', { reader: 'PyTorch', separators: '; ,', verbatim: true }],
  ['HCC_AMDGPU_TARGET', { reader: 'hipcc', separators: ',', verbatim: true }],
  ['GPU_ARCHS', { reader: 'AITER', separators: ';', verbatim: false }],
  ['TRITON_OVERRIDE_ARCH', { ...single('Triton'), verbatim: false }],
  ['FLYDSL_GPU_ARCH', single('FlyDSL')],
]);
/** Names that projects give to their own target lists. */
const TARGET_NAME = /^(?:\w+_)?(?:(?:AMD)?GPU|ROCM|HIP|GFX|OFFLOAD)_(?:TARGETS?|ARCH(?:S|ITECTURES?)?)$/;
const MAY_NAME_TARGETS = /-arch=|-target=|_TARGETS|_ARCHITECTURES/;
const FLAG = /^(?:SHELL:)?(--offload-arch|--amdgpu-target)=(.*)$/ds;
const MLIR_CHIP = /(?:rocdl-attach-target|convert-gpu-to-rocdl)[={][^}]*?\bchip(?:set)?=([^\s}"',]+)/d;

export function itemsOf(written: Value): Value[] {
  if (/^[\w:+-]+$/.test(written.text)) return [written];
  return written.matches(/[^\s,;"'\\]+/g).map((item) => (/[$<>{}%@*?[\]()|]/.test(item.text) ? item.as(HOLE) : item));
}

export const targetListsOf = derived((facts): TargetList[] => {
  const compiles = compilesOf(facts);
  const compiled = new Set(compiles.map(({ command }) => command));
  const others = programRuns(facts).filter((command) => !compiled.has(command));
  return [
    ...compiles.flatMap(compileLists),
    ...assignedLists(facts),
    ...others.flatMap((command) => [...flagLists(command.words, command.scope), ...toolLists(command)]),
    ...facts.flagLists.flatMap(({ words, scope }) => flagLists(words, scope)),
  ];
});

function compileLists(compile: Compile): TargetList[] {
  const { targets, words, command } = compile;
  const [first] = targets;
  const word = first && words[first.index];
  if (!word) return [];
  const items = targets.flatMap(({ index, offset, text }) => {
    const item = words[index]?.value.slice(offset, offset + text.length);
    return item ? itemsOf(item) : [];
  });
  const { scope, env } = command;
  const list = {
    name: first.flag,
    consumer: CLANG,
    written: word.value.slice(first.offset),
    items,
    at: word.at,
    scope,
    env,
    compile,
  };
  // Each further flag has a syntax of its own to get wrong, but its items belong to the one list.
  const further = words.filter((_, index) => index !== first.index && targets.some((target) => target.index === index));
  return [list, ...flagLists(further, scope).map((each) => ({ ...each, items: [] }))];
}

/** Flags whose compiler is out of sight: in a variable, a wrapper's arguments, or a list. */
function flagLists(words: readonly Word[], scope: Scope): TargetList[] {
  return words
    .filter(({ value }) => MAY_NAME_TARGETS.test(value.text))
    .flatMap(({ value, at }) => {
      const [flag, written] = value.groups(FLAG);
      const definition = flag ? undefined : definitionOf(value);
      const consumer = definition && CMAKE_CONSUMERS.get(definition.name.text);
      if (definition && consumer)
        return [
          { ...listOf(definition.name.text, { ...consumer, separators: undefined }, definition.value, scope), at },
        ];
      return flag && written ? [{ ...listOf(flag.text, CLANG, written, scope), at }] : [];
    });
}

function toolLists({ words, name, scope }: Command): TargetList[] {
  return words
    .filter(({ value }) => /chip|mcpu/.test(value.text))
    .flatMap(({ value }) => {
      const [chip] = /^(?:llc|llvm-mc|opt)\b/.test(name ?? '')
        ? value.groups(/^--?mcpu=(gfx.*)$/d)
        : value.groups(MLIR_CHIP);
      return chip ? [listOf('chip', single(name ?? 'LLVM'), chip, scope)] : [];
    });
}

function listOf(name: string, consumer: ListConsumer, written: Value, scope: Scope): TargetList {
  return { name, consumer, written, items: itemsOf(written), at: written.at, scope };
}

function assignedLists(facts: Facts): TargetList[] {
  const effective = new Set(effectiveSettings(facts).map(({ assignment }) => assignment));
  const cmakeEnvs = new Map(
    facts.cmakeRuns.flatMap(({ variables, env }) => [...variables.values()].map((each) => [each, env] as const)),
  );
  const mayHoldTargets = ({ name, value }: Assignment): boolean =>
    /TARGET|ARCH/.test(name) || MAY_NAME_TARGETS.test(value.text);
  return facts.assignments.filter(mayHoldTargets).flatMap((assignment) => {
    const { name, namespace, value, scope, valueAt } = assignment;
    if (value.text.includes('=')) {
      const inner = value.matches(namespace === 'cmake' && !/^CMAKE_\w+_FLAGS/.test(name) ? /[^\s;"']+/g : /[^\s"']+/g);
      return flagLists(
        inner.map((word) => ({ value: word, at: word.at })),
        scope,
      );
    }
    // A value that is reworked later need not be in its reader's syntax yet.
    const isFinal =
      namespace === 'cmake' ? cmakeEnvs.has(assignment) || name === 'HIP_ARCHITECTURES' : effective.has(assignment);
    const reader = (namespace === 'cmake' ? CMAKE_CONSUMERS : ENV_CONSUMERS).get(name);
    const holdsTargets = TARGET_NAME.test(name) || CMAKE_CONSUMERS.has(name) || ENV_CONSUMERS.has(name);
    const consumer = (isFinal && reader) || (holdsTargets && PROJECT);
    const env = cmakeEnvs.get(assignment) ?? firstLaunches(facts).get(assignment)?.env;
    return consumer ? [{ ...listOf(name, consumer, value, scope), at: valueAt, assignment, env }] : [];
  });
}
