import { basename, dirname, join, resolvePath } from '../../../base/paths';
import type { Span } from '../../../base/span';
import { lastFlag, splitArguments } from '../../command-line/compile';
import type { Command } from '../../config/facts/facts';
import { HOLE } from '../../config/facts/value';
import { programIs } from '../../knowledge/programs';
import { argvOf, programRuns } from '../compiles';
import type { RuleContext } from '../context';
import { configsUnder, type LlvmPackage, readLlvmPackage } from './llvm-package';
import { packageFilesOf } from './package-files';
import { CXX_SOURCE } from './rtti-needs';
import { TypeinfoSearch, type TypeinfoUse } from './typeinfo-uses';

/** A compile with no CMake, which needs the typeinfo that the LLVM of its headers lacks. */
export interface RttiCompile {
  /** The include folder. */
  readonly at: Span;
  readonly llvm: LlvmPackage;
  readonly source: string;
  readonly use: TypeinfoUse;
}

const INCLUDE_FLAG = /^-(?:I|isystem) ?/;
const NAMES_LLVM = /llvm|mlir/i;

export function compilesNeedingRtti(context: RuleContext): RttiCompile[] {
  const compiles = programRuns(context.facts).filter(({ name }) => programIs(name, 'compiler', 'host-compiler'));
  // Spares every other script the search.
  if (!compiles.some(({ words }) => words.some(({ value }) => NAMES_LLVM.test(value.text)))) return [];
  return compiles.flatMap((command) => needOf(context, command) ?? []);
}

function needOf(context: RuleContext, command: Command): RttiCompile | undefined {
  const { words, scope, cwd } = command;
  const compile = splitArguments(argvOf(words), 1);
  if (!compile.complete || lastFlag(compile, /^-f(?:no-)?rtti$/)?.text === '-fno-rtti') return undefined;
  if (lastFlag(compile, /^-(?:E|M|MM|fsyntax-only)$/)) return undefined;
  const sources = compile.inputs.flatMap(({ text }) => (CXX_SOURCE.test(text) && context.locate(command, text)) || []);
  if (sources.length === 0 || cwd === undefined) return undefined;
  const folders = compile.flags
    .filter(({ text }) => INCLUDE_FLAG.test(text))
    // The compiler searches every -I before any -isystem.
    .toSorted((a, b) => Number(b.text.startsWith('-I')) - Number(a.text.startsWith('-I')))
    .map(({ text, index }) => ({ path: resolvePath(cwd, text.replace(INCLUDE_FLAG, '')), index }));
  const files = packageFilesOf(context, context.facts, scope);
  const isUnseen = (path: string): boolean => path.includes(HOLE) || !files.sees(path);
  const first = folders.find(({ path }) => isUnseen(path) || files.list(join(path, 'llvm')).length > 0);
  if (!first || isUnseen(first.path) || basename(first.path) !== 'include') return undefined;
  const [config, other] = configsUnder(files, 'LLVM', dirname(first.path));
  const llvm = config && !other ? readLlvmPackage(files, config) : undefined;
  const at = words[first.index]?.at;
  if (llvm?.hasRtti !== false || !at) return undefined;
  const search = new TypeinfoSearch(
    context.workspace,
    folders.map(({ path }) => path),
  );
  for (const source of sources) {
    const use = search.useIn(source);
    if (use) return { at, llvm, source: basename(source), use };
  }
  return undefined;
}
