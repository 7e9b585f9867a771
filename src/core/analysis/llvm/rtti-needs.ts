import { dirname, resolvePath } from '../../../base/paths';
import type { Span } from '../../../base/span';
import type { Call, CMakeGraph, Target } from '../../config/languages/cmake/graph/graph';
import { type Guard, implies, isDoubtful, type Item, textOf } from '../../config/languages/cmake/graph/items';
import type { LlvmProject } from './llvm-project';
import { TypeinfoSearch, type TypeinfoUse } from './typeinfo-uses';

/** A target that is compiled with RTTI. */
export interface RttiTarget {
  readonly name: string;
  /** What turns it on. Undefined where that is the compiler's default. */
  readonly setting?: { readonly name: string; readonly at: Span };
  /** Undefined when none was found in its sources, which then link with any LLVM. */
  readonly use?: TypeinfoUse;
}

interface Compile extends RttiTarget {
  readonly file: string;
}

export const CXX_SOURCE = /\.(?:cpp|cc|cxx|c\+\+|C)$/;
const RTTI_FLAG = /-f(?:no-)?rtti\b(?!-)/g;
const MAY_TURN_OFF = /no-rtti|--cxxflags|LLVM_CXXFLAGS/;
/** The calls whose flags the graph follows to their targets. */
const FOLLOWED =
  /^(?:target_compile_options|add_(?:compile_options|definitions)|set_(?:property|\w+_properties)|message)$/;
const MAX_SOURCES = 400;

/** The first target that needs LLVM's typeinfo; else one that asks for RTTI in so many words. */
export function targetNeedingRtti(project: LlvmProject): RttiTarget | undefined {
  const { graph, run } = project;
  if (!graph) return undefined;
  const compiles = [...plainCompiles(project, graph), ...managedCompiles(project)];
  const includeFolders = graph.calls
    .filter(({ name }) => name.endsWith('include_directories'))
    .flatMap(({ items, directory }) =>
      items.flatMap(({ value }) =>
        value.known && !/^[A-Z]+$/.test(value.text) ? resolvePath(directory.folder, value.text) : [],
      ),
    );
  const search = new TypeinfoSearch(
    run.workspace,
    [...new Set([dirname(run.listFile), ...includeFolders])].slice(0, 12),
  );
  const namesLlvm = ({ file }: Compile): number =>
    Number(/llvm|jit|pass/i.test(file.slice(dirname(run.listFile).length)));
  for (const compile of compiles.toSorted((a, b) => namesLlvm(b) - namesLlvm(a)).slice(0, MAX_SOURCES)) {
    const use = search.useIn(compile.file);
    if (use) return { ...compile, use };
  }
  return compiles.find(({ setting }) => setting);
}

/** Whether it is there whenever the project looks for LLVM. */
function isSure({ search }: LlvmProject, when: Guard): boolean {
  return !isDoubtful(when) && implies(search.call.when, when);
}

function sourcesAmong(project: LlvmProject, items: readonly (Item & { folder?: string })[], folder: string): string[] {
  return items.flatMap((item) => {
    const path = textOf(item);
    return path && CXX_SOURCE.test(path) && isSure(project, item.when) ? resolvePath(item.folder ?? folder, path) : [];
  });
}

function plainCompiles(project: LlvmProject, graph: CMakeGraph): Compile[] {
  const isFlags = ({ items }: Call): boolean => items.slice(0, 2).some(({ value }) => value.text === 'CMAKE_CXX_FLAGS');
  const mayBeOff =
    project.run.hidesFlags === true ||
    graph.open ||
    [...project.run.given].some(
      ([name, { value }]) => name !== 'CMAKE_CXX_FLAGS' && name !== 'ENV{CXXFLAGS}' && MAY_TURN_OFF.test(value.text),
    ) ||
    graph.calls.some(
      (call) =>
        !FOLLOWED.test(call.name) &&
        !(isFlags(call) && /^(?:set|string|list)$/.test(call.name)) &&
        call.items.some(({ value }) => MAY_TURN_OFF.test(value.text)),
    );
  return graph.allTargets.flatMap((target) => {
    const { name, directory, usages } = target;
    const update = project.managed.find(({ call }) => call.items[0]?.value.text === name);
    if (target.type === 'INTERFACE' || !isSure(project, target.when) || (update && !update.forcedBy)) return [];
    const shared = flagsOf(graph, target);
    const sources = usages.filter(({ kind, visibility }) => kind === 'source' && visibility !== 'INTERFACE');
    return sourcesAmong(project, sources, directory.folder).flatMap((file) => {
      const own = [file, ''].flatMap((path) =>
        ['COMPILE_FLAGS', 'COMPILE_OPTIONS'].flatMap(
          (property) => graph.sourceProperties.get(path)?.get(property) ?? [],
        ),
      );
      const flags = [...shared, ...own].flatMap(({ value, when }) =>
        value.matches(RTTI_FLAG).map((flag) => ({ flag, when })),
      );
      // The last one wins. One that may be left out can cure the fault, and never shows it.
      const last = flags.findLast(({ flag, when }) => flag.text !== '-frtti' || isSure(project, when));
      if (last ? last.flag.text !== '-frtti' : mayBeOff) return [];
      const asked = flags.at(-1)?.flag;
      return { name, file, setting: asked ? { name: asked.text, at: asked.at } : update?.forcedBy };
    });
  });
}

/** In the order of the command line. */
function flagsOf(graph: CMakeGraph, target: Target): Item[] {
  const { settings, usages } = target.directory;
  const linked = new Set([target]);
  for (const each of linked) {
    const links = each.usages.filter(
      ({ kind, visibility }) => kind === 'link' && visibility !== (each === target ? 'INTERFACE' : 'PRIVATE'),
    );
    for (const { value } of links) for (const other of graph.targets.get(value.text) ?? []) linked.add(other);
  }
  const options = [...linked].flatMap((each) =>
    each.usages.filter(({ visibility }) => visibility !== (each === target ? 'INTERFACE' : 'PRIVATE')),
  );
  return [
    ...(settings.get('CMAKE_CXX_FLAGS')?.items ?? []),
    ...[...usages, ...options].filter(({ kind }) => kind === 'option'),
  ];
}

/** Those of the targets that LLVM's own functions make. */
function managedCompiles(project: LlvmProject): Compile[] {
  return project.managed.flatMap(({ call: { items, when, directory }, forcedBy }) => {
    const name = textOf(items[0]);
    if (!name || !forcedBy || !isSure(project, when)) return [];
    return sourcesAmong(project, items, directory.folder).map((file) => ({ name, file, setting: forcedBy }));
  });
}
