import { append, collect, groupBy } from '../../base/lists';
import { basename } from '../../base/paths';
import { countOf, listOf } from '../../base/prose';
import { isPattern, type LinkUnit, type StepGraph } from './link-units';
import { type CarriedFlag, carriedFlags, type SharedFlag } from './shared-flags';
import { embeddedImage, type Step, type WrapperCode } from './steps';
import { writtenIn } from './wrapper-code';
import { perObject } from '../../base/memoize';
import type { CompileCommand } from '../command-line/compile';

/** A word of one of the commands that were given. */
export interface WordRef {
  readonly command: number;
  readonly word: number;
}

export interface MissingFlag {
  /** The compiler's word in the command that was left out. */
  readonly at: WordRef;
  /** As the peers write it; a separate value follows a space. */
  readonly flag: string;
  /** The same for all spellings of the flag. */
  readonly key: string;
  /** The flag in each peer that has it. */
  readonly peers: readonly WordRef[];
  readonly message: string;
}

export interface DeviceCompile {
  readonly index: number;
  readonly step: Step;
  readonly processors: readonly string[];
  readonly flags: ReadonlyMap<string, CarriedFlag>;
}

export interface ComparedUnit {
  readonly image: LinkUnit;
  readonly compiles: readonly DeviceCompile[];
  readonly missing: readonly MissingFlag[];
}

const PEERS_FOR_TUNING_FLAG = 4;
/** What a loop or pattern rule counts as, when the number of its files is not known. */
const SEVERAL = 2;

/** One for each command, however many images it feeds and flags it lacks. `holds` can rule some out first. */
export function missingFlagsOf(
  images: readonly ComparedUnit[],
  holds: (item: MissingFlag) => boolean = () => true,
): MissingFlag[] {
  const all = images.flatMap(({ missing }) => missing).reverse();
  const distinct = [...new Map(all.map((item) => [`${item.at.command} ${item.key}`, item])).values()].reverse();
  return [...groupBy(distinct.filter(holds), ({ at }) => at.command).values()].flatMap(([first, ...more]) => {
    if (!first || more.length === 0) return first ?? [];
    return { ...first, message: `${first.message} It also lacks ${listOf(more.map(({ flag }) => flag))}.` };
  });
}

export function compareDeviceCompiles(graph: StepGraph, images: readonly LinkUnit[]): ComparedUnit[] {
  const all = graph.steps.map(deviceCompileOf);
  return images.flatMap((image) => {
    const compiles = [...image.steps, ...embeddedCompiles(graph, image)].flatMap((index) => all[index] ?? []);
    if (compiles.length < 2) return [];
    const missing = [...byProcessor(compiles)].flatMap(([processor, peers]) => leftOut(graph, image, processor, peers));
    return [{ image, compiles, missing }];
  });
}

/** The compiles that make the device halves of the sources that an image compiles for the host alone. */
function embeddedCompiles(graph: StepGraph, image: LinkUnit): number[] {
  const found = new Set(image.steps.filter((index) => embeddedImage(graph.steps[index]?.compile)));
  // A wrapper may link its device code and put it into a host object in one run.
  for (const source of graph.sourcesOf(image.link ?? -1))
    if (graph.steps[source]?.links && graph.steps[source].outputs[0]?.endsWith('.o')) found.add(source);
  for (const index of found) {
    const step = graph.steps[index];
    if (step?.kind !== 'compile' && !step?.links) for (const source of graph.sourcesOf(index)) found.add(source);
  }
  return [...found].filter((index) => graph.steps[index]?.kind === 'compile' && !image.steps.includes(index));
}

const processorsOf = perObject(({ targets }: CompileCommand) => [
  ...new Set(targets.map(({ text }) => text.replace(/:.*/, ''))),
]);

function deviceCompileOf(step: Step, index: number): DeviceCompile | undefined {
  if (step.kind !== 'compile' || !step.compile) return undefined;
  return { index, step, processors: processorsOf(step.compile), flags: carriedFlags(step.compile) };
}

/** Flags may differ from GPU to GPU. A compile that names no GPU is compared with all the others. */
function byProcessor(compiles: readonly DeviceCompile[]): Map<string, DeviceCompile[]> {
  const groups = new Map<string, DeviceCompile[]>();
  for (const compile of compiles) for (const processor of compile.processors) append(groups, processor, compile);
  if (groups.size === 0) groups.set('', []);
  for (const compile of compiles) {
    if (compile.processors.length === 0) for (const group of groups.values()) group.push(compile);
  }
  return groups;
}

function leftOut(
  graph: StepGraph,
  image: LinkUnit,
  processor: string,
  compiles: readonly DeviceCompile[],
): MissingFlag[] {
  const flags = new Map<string, SharedFlag>();
  for (const carried of new Set(compiles.map((compile) => compile.flags)))
    for (const [key, { flag }] of carried) flags.set(key, flag);
  return [...flags.values()].flatMap((flag) => {
    if (processor.startsWith('gfx') && flag.actsOn?.(processor) === false) return [];
    const carriers = compiles.filter((compile) => compile.flags.get(flag.key)?.argument);
    const lacking = compiles.filter((compile) => !compile.flags.has(flag.key) && compile.step.complete);
    const without = lacking.length > 0 ? lacking.filter(cannotAddItself(flag, carriers)) : [];
    const total = (some: readonly DeviceCompile[]): number =>
      some.reduce((sum, compile) => sum + (filesCompiled(graph, image, compile) ?? SEVERAL), 0);
    if (without.length === 0 || !isException(image, flag, total(carriers), total(without), without.every(isEntry)))
      return [];
    const isBorrowed = ({ index }: DeviceCompile): boolean => image.borrowed?.has(index) ?? false;
    const onlyInLibraries = carriers.every(isBorrowed);
    // With no link to say otherwise, a source built both with and without a flag makes two variants of a program.
    const variants = new Set(image.basis === 'link' ? [] : carriers.map(({ step }) => step.inputs[0]));
    const peers = carriers.map(({ index, flags }) => ({
      command: index,
      word: flags.get(flag.key)?.argument?.index ?? 0,
    }));
    return without
      .filter((compile) => filesCompiled(graph, image, compile) !== undefined)
      .filter((compile) => isBorrowed(compile) || !onlyInLibraries)
      .filter(({ step }) => step.inputs[0] === undefined || !variants.has(step.inputs[0]))
      .map((compile) => ({ ...describe(image, flag, compile, carriers), peers }));
  });
}

/** A wrapper may add a flag that it is not given. Its other runs, or its text, show that it does not. */
function cannotAddItself(flag: SharedFlag, carriers: readonly DeviceCompile[]): (compile: DeviceCompile) => boolean {
  const addsIt = perObject((code: WrapperCode) => writtenIn(code, flag.spelling) !== undefined);
  const given = new Map<string | undefined, boolean>();
  for (const { step, flags } of carriers) {
    const program = step.compile?.program;
    if (step.compile?.wrapper) given.set(program, Boolean(given.get(program) || flags.get(flag.key)?.byOption));
  }
  return ({ step: { compile, wrapperCode } }) => {
    if (!compile?.wrapper || given.get(compile.program)) return true;
    if (wrapperCode && addsIt(wrapperCode)) return false;
    return given.has(compile.program) || (wrapperCode ? compile.wrapper.takesFlags : compile.wrapper.startsCompiler);
  };
}

/** Undefined for a pattern rule or a loop, unless a step of the image names the files that only it can make. */
function filesCompiled(graph: StepGraph, image: LinkUnit, { index, step }: DeviceCompile): number | undefined {
  if (!step.outputs.some(isPattern)) return Math.max(1, step.outputs.length);
  if (step.inputs[0] !== undefined && !isPattern(step.inputs[0])) return 1;
  const made = collect(image.steps, (reader) =>
    graph.steps[reader]?.inputs.filter((path) => graph.patternWriters(path, reader).join() === String(index)),
  );
  return made.length > 0 ? made.length : undefined;
}

/** A wrapper's link step, which on the way compiles the kernels that call the rest. */
function isEntry({ step }: DeviceCompile): boolean {
  return step.links && step.compile?.wrapper !== undefined;
}

function isException(
  image: LinkUnit,
  { kind }: SharedFlag,
  carriers: number,
  without: number,
  inEntry: boolean,
): boolean {
  if (kind === 'tuning') return without === 1 && carriers >= PEERS_FOR_TUNING_FLAG;
  return inEntry || (kind === 'checking' && image.basis !== 'folder') ? carriers >= without : carriers > without;
}

function describe(
  image: LinkUnit,
  { key, loss }: SharedFlag,
  { index, step }: DeviceCompile,
  carriers: readonly DeviceCompile[],
): Omit<MissingFlag, 'peers'> {
  const flag = carriers[0]?.flags.get(key)?.argument?.text ?? key;
  const examples = [...new Set(carriers.slice(0, 2).map((peer) => sourceName(peer.step)))];
  const isCounted = carriers.every((peer) => peer.step.outputs.length <= 1 && !peer.step.outputs.some(isPattern));
  const others = isCounted ? countOf(carriers.length, 'other device compile') : 'the other device compiles';
  const peers = `${others} ${whereTogether(image)}`;
  const named = carriers.length > examples.length ? `${examples.join(', ')}, …` : listOf(examples);
  return {
    at: { command: index, word: step.compile?.programIndex ?? 0 },
    flag,
    key,
    message:
      `The device compile of ${sourceName(step)} lacks ${flag}, which ${peers} ` +
      `${isCounted && carriers.length === 1 ? 'has' : 'have'} (${named}): ${loss}, and no tool says so. Give it the same flags.`,
  };
}

export function sourceName({ inputs, outputs }: Step): string {
  return basename(inputs[0] ?? outputs[0] ?? 'this source').replaceAll('%', '*');
}

function whereTogether({ basis, name }: LinkUnit): string {
  return basis === 'link' ? `of ${name}` : basis === 'target' ? `of the target ${name}` : 'into the same folder';
}
