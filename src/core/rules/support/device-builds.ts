import { derived } from '../../config/derived/derived';
import { type TargetList, targetListsOf } from '../../config/derived/target-lists';
import { type CMakeRun, type Facts, type Word, wordOf } from '../../config/model/facts';
import type { Argument } from '../../commands/compile';
import type { Span } from '../../text/span';
import { listsByAssignment } from './builds';

/** Targets together with the flags that they are compiled with. */
interface DeviceBuild {
  readonly list: TargetList;
  readonly flags: readonly Argument[];
  readonly placeOf: (flag: Argument) => Span;
}

/** From compiler command lines, from CMake's variables, and from flag lists that name their targets. */
export const deviceBuildsOf = derived((facts): DeviceBuild[] => {
  const compiled = targetListsOf(facts).flatMap((list): DeviceBuild[] => {
    const { compile } = list;
    if (!compile || (!compile.compilesDeviceCode && compile.complete)) return [];
    return [
      {
        list,
        flags: compile.flags,
        placeOf: ({ index }) => compile.words[index]?.value.at ?? list.at,
      },
    ];
  });
  const byWord = new Map(targetListsOf(facts).flatMap((list) => (list.compile ? [] : [[list.at, list] as const])));
  const listed = facts.flagLists.flatMap(({ words }) =>
    words.flatMap(({ at }) => byWord.get(at) ?? []).map((list) => buildOf(list, words)),
  );
  return [...compiled, ...facts.cmakeRuns.flatMap((run) => cmakeBuilds(facts, run)), ...listed];
});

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
  return { list, flags, placeOf: ({ index }) => words[index]?.value.at ?? list.at };
}
