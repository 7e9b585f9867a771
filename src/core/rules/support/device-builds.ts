import { type TargetList, targetListsOf } from '../../config/derived/target-lists';
import { type CMakeRun, type Facts, type Word, wordOf } from '../../config/model/facts';
import type { Argument } from '../../commands/compile';
import type { Span } from '../../text/span';
import { listsByAssignment } from './builds';

/** Targets together with the flags that they are compiled with. */
export interface DeviceBuild {
  readonly list: TargetList;
  readonly flags: readonly Argument[];
  readonly placeOf: (flag: Argument) => Span;
  /** False when flags that cannot be seen may follow. */
  readonly complete: boolean;
}

/** From compiler command lines, from CMake's variables, and from flag lists that name their targets. */
export function deviceBuildsOf(facts: Facts): DeviceBuild[] {
  const compiled = targetListsOf(facts).flatMap((list): DeviceBuild[] => {
    const { compile } = list;
    if (!compile || (!compile.compilesDeviceCode && compile.complete)) return [];
    return [
      {
        list,
        flags: compile.flags,
        complete: compile.complete,
        placeOf: ({ index }) => compile.words[index]?.value.at ?? list.at,
      },
    ];
  });
  const listed = facts.flagLists.flatMap(({ words }) => {
    const lists = targetListsOf(facts).filter(({ at, compile }) => !compile && words.some((word) => word.at === at));
    return lists.map((list) => buildOf(list, words));
  });
  return [...compiled, ...facts.cmakeRuns.flatMap((run) => cmakeBuilds(facts, run)), ...listed];
}

function cmakeBuilds(facts: Facts, { variables, options, env }: CMakeRun): DeviceBuild[] {
  return [...variables.values()].flatMap((assignment) => {
    const list = listsByAssignment(facts).get(assignment);
    if (!list?.consumer.separators) return [];
    // CMake's HIP language has flags of its own; hip::device compiles with those of C++.
    const language = assignment.name === 'CMAKE_HIP_ARCHITECTURES' ? 'HIP' : 'CXX';
    const flags = variables.get(`CMAKE_${language}_FLAGS`)?.value ?? env.bindings.get(`${language}FLAGS`)?.value;
    return [buildOf(list, [...(flags?.words().map(wordOf) ?? []), ...options])];
  });
}

function buildOf(list: TargetList, words: readonly Word[]): DeviceBuild {
  const flags = words.flatMap(({ value }, index) =>
    words[index - 1]?.value.text === '-Xarch_host' ? [] : [{ text: value.text, index }],
  );
  return { list, flags, complete: true, placeOf: ({ index }) => words[index]?.value.at ?? list.at };
}
