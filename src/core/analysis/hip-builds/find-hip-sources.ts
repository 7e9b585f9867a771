import { isInside, resolvePath } from '../../../base/paths';
import type { Span } from '../../../base/span';
import type { Target } from '../../config/languages/cmake/graph/graph';
import { both, textOf } from '../../config/languages/cmake/graph/items';
import { holds, sourceProperty } from './cmake-builds';
import { compilerFor } from './cmake-compilers';
import type { Configuration } from './configurations';
import { type Compiler, languageOf } from './model';

/** A C++ file that one of FindHIP's macros is given, and hands on to the C++ compiler. */
export interface PassedSource {
  readonly macro: string;
  readonly name: string;
  readonly file: string;
  readonly at: Span;
  readonly compiler: Compiler;
}

/** The macros give hipcc only .cu files and those with HIP_SOURCE_PROPERTY_FORMAT (ROCm/HIP@c5e11fca FindHIP.cmake). */
export function sourcesPassedByFindHip(configuration: Configuration): PassedSource[] {
  const { graph, focus, run, isWhole } = configuration;
  const calls = graph.calls.filter(({ name }) => /^hip_add_(?:executable|library)$/.test(name));
  const isWritten = (pattern: RegExp): boolean => [...graph.files.values()].some((text) => pattern.test(text));
  if (calls.length === 0 || isWritten(/(?:macro|function)\s*\(\s*hip_add_|hip::device|-x ?hip/i)) return [];
  return calls.flatMap(({ name: macro, items: [first, ...items], directory, when }) => {
    if (!first || !isInside(focus, directory.folder)) return [];
    const target: Pick<Target, 'at' | 'directory' | 'usages'> = { at: first.at, directory, usages: [] };
    const assumption = 'This applies unless that compiler is hipcc.';
    const isUnnamed = !run && isWhole && !isWritten(/CXX_COMPILER\b|ENV\{CXX\}|kokkos/i);
    const compiler: Compiler | undefined = isUnnamed
      ? { family: 'host', name: 'the C++ compiler', at: first.at, assumption }
      : compilerFor(configuration, target, 'CXX');
    if (!compiler || compiler.family === 'hipcc') return [];
    const end = items.findIndex(({ value }) => /^[A-Z]+_OPTIONS$/.test(value.text));
    return items.slice(0, end < 0 ? undefined : end).flatMap((item) => {
      const name = textOf(item);
      if (!name || languageOf(name) !== 'CXX' || !holds(configuration, both(when, item.when))) return [];
      const file = resolvePath(directory.folder, name);
      const isMarked =
        sourceProperty(graph, file, /^(?:HIP_SOURCE_PROPERTY_FORMAT|LANGUAGE|HEADER_FILE_ONLY)$/).length > 0;
      return isMarked ? [] : { macro, name, file, at: item.value.at, compiler };
    });
  });
}
