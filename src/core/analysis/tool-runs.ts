import { collect } from '../../base/lists';
import { lastFlag } from '../command-line/compile';
import type { Command, Word } from '../config/facts/facts';
import { HOLE } from '../config/facts/value';
import { readPython } from '../config/languages/source-code';
import { programIs } from '../knowledge/programs';
import { MLIR_TOOLS } from '../knowledge/tables/toolchain';
import type { ResolveRequest } from '../resolve/resolution';
import { consumerOfPackage } from '../resolve/resolve';
import { parseTargetId } from '../targets/target-id';
import { type Compile, compilesOf, programRuns } from './compiles';
import type { RuleContext } from './context';
import { derived } from './derived';
import { namedSources } from './named-sources';

export interface ToolRun extends Pick<
  ResolveRequest,
  'compiler' | 'target' | 'symbols' | 'pythonPrefix' | 'pythonPackage'
> {
  readonly consumer: string;
  readonly command: Command;
  readonly words: readonly Word[];
  /** Whether it runs an MLIR that the file identifies, for an AMD GPU, and gives it no root out of our sight. */
  readonly mayUseBuiltInRoot?: boolean;
}

/** The commands whose search for ROCm there is a model of. */
export const toolRuns = derived((context: RuleContext): ToolRun[] => {
  const runs = collect(compilesOf(context.facts), compilerRuns);
  for (const command of programRuns(context.facts)) {
    const run = /python|mlir|opt/.test(command.name ?? 'opt') ? jitRun(context, command) : undefined;
    if (run) runs.push(run);
  }
  return runs;
});

/** One for each target. */
function compilerRuns(compile: Compile): ToolRun[] {
  const { driver, targets, command, program } = compile;
  const isHip = compile.compilesDeviceCode && !lastFlag(compile, /^(?:-fopenmp|-target |--target=amd)/);
  if (driver === 'unknown' || !isHip || program?.includes(HOLE) || targets.some(({ text }) => !parseTargetId(text).id))
    return [];
  const run = { consumer: driver, command, compiler: program, words: command.words.slice(compile.programIndex + 1) };
  return targets.length === 0 ? [run] : targets.map(({ text }) => ({ target: text, ...run }));
}

function jitRun(context: RuleContext, command: Command): ToolRun | undefined {
  if (programIs(command.name, 'python')) return pythonRun(context, command);
  const { words } = command;
  if (!words.some(({ value }) => value.text.includes('gpu-module-to-binary'))) return undefined;
  const sources = namedSources(context, command, /\.mlir$/);
  const symbols = sources.flatMap(({ libraryCalls }) => libraryCalls.map(({ text }) => text));
  const program = words[0]?.value.text ?? HOLE;
  const isRelative = /^[^/].*\//s.test(program);
  return {
    consumer: 'mlir',
    command,
    symbols,
    words: words.slice(1),
    compiler: (isRelative ? context.locate(command, program) : undefined) ?? program,
    mayUseBuiltInRoot:
      symbols.length > 0 || sources.some(({ chips }) => chips.length > 0) || lowersForAmd(context, command),
  };
}

/** The same pass serves NVIDIA. In a pipe or through a file, an earlier command may attach the target. */
function lowersForAmd({ facts }: RuleContext, command: Command): boolean {
  const names = (pattern: RegExp, { words }: Command): boolean => words.some(({ value }) => pattern.test(value.text));
  const runs = programRuns(facts);
  const vendor = /(?:rocdl|nvvm|xevm|spirv)-attach-target|to-(?:rocdl|nvvm)/;
  const last = runs.slice(0, runs.indexOf(command) + 1).findLast((run) => names(vendor, run));
  return last !== undefined && names(/rocdl/, last);
}

function pythonRun(context: RuleContext, command: Command): ToolRun | undefined {
  const { words, env } = command;
  const inline = words.filter(({ value }) => value.text.includes('import')).map(({ value }) => readPython(value.text));
  const sources = [...inline, ...namedSources(context, command, /\.py$/)];
  const imported = MLIR_TOOLS.filter(
    ({ name, library }) => library && sources.some(({ imports }) => imports.includes(name)),
  );
  // A package with a model of its own runs MLIR's pipeline itself; with any other, the code has to spell that out.
  const compiler = imported.find(({ name }) => consumerOfPackage(name) !== 'mlir');
  const tool = compiler ?? (sources.some(({ compilesWithMlir }) => compilesWithMlir) ? imported[0] : undefined);
  if (!tool) return undefined;
  const place = context.facts.pythonSteps.find((step) => step.command === command)?.place;
  const pythonPrefix = place?.path ?? place?.folder;
  const isPlaceKnown =
    (!place?.name || pythonPrefix !== undefined) && isKnownSearchPath(env.bindings.get('PYTHONPATH')?.value?.text);
  // A one-liner that imports such a package seldom compiles a kernel.
  const compiles =
    sources.length > inline.length ||
    inline.some(({ compilesWithMlir }) => compilesWithMlir) ||
    words.some(({ value }) => /\bjit\b/.test(value.text));
  return {
    ...(compiler ? { consumer: compiler.name } : { consumer: 'mlir', pythonPackage: tool.name }),
    command,
    symbols: [],
    words: [],
    pythonPrefix,
    mayUseBuiltInRoot: compiles && isPlaceKnown && !sources.some(({ namesRocmRoot }) => namesRocmRoot),
  };
}

/** An item that is wholly unknown is taken for the inherited path. */
function isKnownSearchPath(text = ''): boolean {
  return text !== HOLE && text.split(':').every((item) => item === HOLE || !item.includes(HOLE));
}
