import { groupBy } from '../../base/lists';
import { perObject } from '../../base/memoize';
import { basename } from '../../base/paths';
import type { Span } from '../../base/span';
import { type Argument, lastFlag } from '../command-line/compile';
import type { LinkUnit, StepGraph } from './link-units';
import { sourceName, type WordRef } from './missing-flags';
import { isAssembly, type Step, type WrapperCode } from './steps';
import { writtenIn } from './wrapper-code';

export interface VisibilityBreak {
  /** The `-fvisibility=` word. */
  readonly at: WordRef;
  readonly flag: string;
  /** Where a wrapper adds the flag, when no command has it. */
  readonly inWrapper?: Span;
  /** The command that assembles the definitions, and the link where one is known. */
  readonly assembler: number;
  readonly link: number | undefined;
  readonly image: LinkUnit;
  readonly message: string;
}

/** The built objects with preemptible symbols, by path; true where another is seen to declare one without hiding it. */
type LeftObjects = ReadonlyMap<string, boolean>;

type Read = (path: string) => string | undefined;

interface Member {
  readonly index: number;
  readonly step: Step;
}

const DEVICE_ONLY = /^--(?:cuda|offload)-device-only$/;
const RELOCATABLE = /^(?:-S|-emit-llvm|-fhip-emit-relocatable|-fgpu-rdc)$/;
const VISIBILITY = /-fvisibility(?:=\w+|-ms-compat)/;

const exportsBare = perObject(
  (code: WrapperCode) =>
    /\.globa?l\b/.test(code.text) && !writtenIn(code, /(?:(?<!\w)|\\[nt])\.(?:hidden|protected)\b/),
);
const bindsItself = perObject(({ text }: WrapperCode) =>
  /Bsymbolic|version-script|dynamic-list|fapply-global-vis/.test(text),
);

export function visibilityBreaksOf(
  graph: StepGraph,
  images: readonly LinkUnit[],
  read: Read,
  objects: LeftObjects = new Map(),
): VisibilityBreak[] {
  if (!graph.steps.some(({ kind, compile }) => kind === 'assemble' || compile?.wrapper)) return [];
  const breaks = images.flatMap((image) => breaksIn(graph, image, read, objects));
  return breaks.filter((item, place) => breaks.findIndex(({ at }) => at.command === item.at.command) === place);
}

/** Whether the linker settles every reference inside the image, so that no symbol can be preempted. */
export function bindsLocally({ linkerFlags, compile, wrapperCode }: Step): boolean {
  if (wrapperCode && bindsItself(wrapperCode)) return true;
  if (linkerFlags.some((flag) => /^--?(?:Bsymbolic|symbolic|version-script|dynamic-list)/.test(flag))) return true;
  return !compile && !linkerFlags.some((flag) => /^--?(?:shared|Bshareable)$/.test(flag));
}

function breaksIn(graph: StepGraph, image: LinkUnit, read: Read, objects: LeftObjects): VisibilityBreak[] {
  const link = graph.steps[image.link ?? -1];
  if (link?.links && (link.complete || link.wrapperCode) && bindsLocally(link)) return [];
  const members = image.steps.flatMap((index) => {
    const step = graph.steps[index];
    return step ? [{ index, step }] : [];
  });
  const compiles = members.filter(({ step }) => step.kind === 'compile' && leavesReferencesOpen(step, image));
  if (!compiles.some(({ step }) => visibilityFlag(step) ?? step.wrapperCode)) return [];
  const exporters = exportingWrappers(compiles, objects);
  const assemblers = [
    ...members.filter(({ index, step }) => step.kind === 'assemble' && mayExportBare(ownAssembly(graph, index), read)),
    ...exporters,
  ];
  const isProven = members.some(({ step }) => objects.get(step.outputs[0] ?? ''));
  const supplying = new Set(exporters);
  // A compile whose own output is turned into such assembly supplies definitions; its callers hide them.
  const others = compiles.filter(
    (member) => !supplying.has(member) && !assemblers.some((other) => madeFrom(graph, other.index, member.index)),
  );
  const entry = others.filter(({ step }) => step === link);
  const callers = entry.length > 0 ? entry : others.length > 0 ? others : compiles;
  // One caller that hides a symbol is enough for all, and only the objects show who calls what.
  const isSeen = members.some(({ step }) => objects.has(step.outputs[0] ?? ''));
  if (!isSeen && !callers.every(({ step }) => flagAtCompiler(step, isProven))) return [];
  return callers.flatMap(({ index, step }) => {
    const flag = flagAtCompiler(step, isProven);
    const assembler = assemblers.find((other) => other.index !== index && !madeFrom(graph, other.index, index));
    if (!flag || !assembler) return [];
    const { compile } = assembler.step;
    const definitions = compile?.wrapper
      ? `that ${basename(compile.program ?? 'the wrapper')} exports with a bare .globl, as from ${sourceName(assembler.step)},`
      : `assembled from ${basename(ownAssembly(graph, assembler.index) ?? '')}`;
    const message =
      `${flag.text} stops the HIP driver from adding -fapply-global-visibility-to-externs, so what ` +
      `${sourceName(step)} only declares is no longer hidden. The definitions ${definitions} become ` +
      `preemptible, and the device link fails on R_AMDGPU_REL32_LO. ` +
      `Remove the flag from this compile, or write -Xarch_host ${flag.text}.`;
    const at = { command: index, word: flag.index };
    return [
      { at, flag: flag.text, inWrapper: flag.inWrapper, assembler: assembler.index, link: image.link, image, message },
    ];
  });
}

/** The runs of a wrapper that export their functions by editing the compiler's assembly, as its text or objects show. */
function exportingWrappers(compiles: readonly Member[], objects: LeftObjects): Member[] {
  const runs = compiles.filter(({ step }) => step.compile?.wrapper && !step.links);
  const modeOf = ({ step: { compile } }: Member): string =>
    [compile?.program, ...(compile?.wrapper?.options.map(({ text }) => text.replace(/=.*/s, '')) ?? [])].join();
  const modes = [...groupBy(runs, modeOf).values()].filter((mode) =>
    mode.some(({ step }) => objects.has(step.outputs[0] ?? '') || (step.wrapperCode && exportsBare(step.wrapperCode))),
  );
  // Where one wrapper makes the callers too, it is in another mode, and there are fewer of them.
  const all = modes.flat();
  return all.length < compiles.length ? all : (modes.sort((a, b) => b.length - a.length)[0] ?? []);
}

/** A wrapper whose text names the flag may drop it or add it. Only the object that it compiled can tell. */
function flagAtCompiler(step: Step, isProven: boolean): (Argument & { readonly inWrapper?: Span }) | undefined {
  const { wrapperCode, compile } = step;
  if (!wrapperCode?.text.includes('fvisibility')) return visibilityFlag(step);
  if (!isProven) return undefined;
  const inWrapper = writtenIn(wrapperCode, VISIBILITY);
  const added = inWrapper && {
    text: wrapperCode.text.slice(inWrapper.start, inWrapper.end),
    index: compile?.programIndex ?? 0,
    inWrapper,
  };
  return visibilityFlag(step) ?? added;
}

/** False when the file is there, and gives each name that it exports a visibility. */
function mayExportBare(assembly: string | undefined, read: Read): boolean {
  if (assembly === undefined) return false;
  const text = read(assembly) ?? '';
  const namesAfter = (directive: RegExp): string[] =>
    [...text.matchAll(directive)].flatMap(([, names = '']) => names.trim().split(/[\s,]+/));
  const exported = namesAfter(/\.(?:globa?l|weak)[ \t]+([^\r\n;#/]+)/g).filter(
    (name) => !name.startsWith('__hip_cuid'),
  );
  const hidden = new Set(namesAfter(/\.(?:hidden|protected)[ \t]+([^\r\n;#/]+)/g));
  return exported.length === 0 || exported.some((name) => !hidden.has(name));
}

/** An input that a person or a script wrote. Assembly straight from the compiler states its symbols' visibility. */
function ownAssembly(graph: StepGraph, assembler: number): string | undefined {
  const inputs = graph.steps[assembler]?.inputs ?? [];
  return (inputs.some(isAssembly) ? inputs.filter(isAssembly) : inputs).find((path) => {
    const writer = graph.steps[graph.writerOf(path, assembler) ?? -1];
    return !writer || writer.kind === 'other';
  });
}

function madeFrom(graph: StepGraph, assembler: number, compile: number): boolean {
  if (graph.steps[assembler]?.kind !== 'assemble') return false;
  const script = graph.writerOf(ownAssembly(graph, assembler) ?? '', assembler);
  return script !== undefined && graph.feeding(script).includes(compile);
}

/** An ordinary HIP compile links its own code object, which no separate assembly can join. */
function leavesReferencesOpen({ compile }: Step, image: LinkUnit): boolean {
  if (compile?.wrapper && !compile.wrapper.startsCompiler) return image.basis === 'link';
  if (!compile || lastFlag(compile, /^(?:-target |--target=)amd|^-fopenmp/)) return false;
  const deviceOnly = lastFlag(compile, DEVICE_ONLY) !== undefined;
  const relocatable = lastFlag(compile, RELOCATABLE) !== undefined;
  return image.basis === 'link' ? deviceOnly || relocatable : deviceOnly && relocatable;
}

function visibilityFlag({ compile }: Step): Argument | undefined {
  const flag = compile && lastFlag(compile, /^-fvisibility(?:=|-ms-compat$)/);
  const restored = flag?.text !== '-fvisibility=default' && compile && lastFlag(compile, /-fapply-global-visibility/);
  return restored ? undefined : flag;
}
