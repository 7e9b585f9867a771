import picomatch from 'picomatch';
import { append } from '../../base/lists';
import { basename, dirname } from '../../base/paths';
import { escapeRegExp } from '../../base/regexp';
import type { Step } from './steps';

/** Steps whose code ends up together. Steps are named by their place in the list that was given. */
export interface LinkUnit {
  /** How we know: a link step reads them, or they only share a build target or an output folder. */
  readonly basis: 'link' | 'target' | 'folder';
  readonly name: string;
  readonly link?: number;
  /** In the order of the list; includes the link. */
  readonly steps: readonly number[];
  /** For a program, the steps that come in through static libraries, whose flags are their own affair. */
  readonly borrowed?: ReadonlySet<number>;
}

/** The object folders of CMake (one per configuration), Meson and Bazel, which are named after their target. */
const TARGET_FOLDER =
  /^.*\/(?:CMakeFiles\/([^/]+)\.dir(?:\/(?:Debug|Release|RelWithDebInfo|MinSizeRel))?|([^/]+)\.p|_objs\/([^/]+))\//;

const MAX_PATTERNS = 100;

/** Whether a path stands for any number of files. An unknown folder does not make it so. */
export function isPattern(path: string): boolean {
  return (path.includes('%') || path.includes('*')) && /^[^%*]*[%*][^%*]*$/.test(basename(path));
}

function patternOf(path: string): RegExp {
  const mark = Math.max(path.lastIndexOf('%'), path.lastIndexOf('*'));
  return new RegExp(`^${escapeRegExp(path.slice(0, mark))}.+${escapeRegExp(path.slice(mark + 1))}$`);
}

/** Which step made each file that another one reads. */
export class StepGraph {
  private readonly writers = new Map<string, number[]>();

  /** The outputs of pattern rules, and of loops over lists that are not known. */
  private readonly patterns: { readonly index: number; readonly path: string; readonly pattern: RegExp }[] = [];

  constructor(readonly steps: readonly Step[]) {
    for (const [index, { outputs }] of steps.entries()) {
      for (const path of outputs) {
        append(this.writers, path, index);
        if (isPattern(path) && this.patterns.length < MAX_PATTERNS)
          this.patterns.push({ index, path, pattern: patternOf(path) });
      }
    }
  }

  /** A script may write one path several times: the last write before the reader counts. */
  writerOf(path: string, reader: number): number | undefined {
    const writers = this.writers.get(path)?.filter((index) => index !== reader);
    return writers?.findLast((index) => index < reader) ?? writers?.[0];
  }

  sourcesOf(reader: number): number[] {
    const paths = (this.steps[reader]?.inputs ?? []).flatMap((path) =>
      path.includes('*') ? this.matching(path, reader) : [path],
    );
    return paths.flatMap((path) => this.writerOf(path, reader) ?? this.patternWriters(path, reader));
  }

  /** A shell's pattern finds what has been written by then. Generated commands are in no order. */
  private matching(glob: string, reader: number): string[] {
    const loops = this.patterns.filter(({ pattern }) => pattern.test(glob)).map(({ path }) => path);
    const all = [...this.writers.keys()].filter((path) => loops.includes(path) || picomatch.isMatch(path, glob));
    const earlier = all.filter((path) => (this.writerOf(path, reader) ?? reader) < reader);
    return earlier.length > 0 ? earlier : all;
  }

  /** For a file that no step names. As in Make, the pattern that says most wins; several may tie. */
  patternWriters(path: string, reader: number): number[] {
    if (this.patterns.length === 0 || this.writers.has(path)) return [];
    const matching = this.patterns.filter(({ index, pattern }) => index !== reader && pattern.test(path));
    const longest = Math.max(...matching.map((each) => each.path.length));
    return matching.filter((each) => each.path.length === longest).map(({ index }) => index);
  }

  /** The step and all that feed it. What another link made is an image of its own, and so is embedded data. */
  feeding(last: number): number[] {
    const found = new Set([last]);
    for (const index of found) {
      const kind = this.steps[index]?.kind;
      if (index !== last && (kind === 'compile' || kind === 'host')) continue;
      for (const source of this.sourcesOf(index)) if (!this.steps[source]?.links) found.add(source);
    }
    return [...found].sort((a, b) => a - b);
  }
}

export function findLinkUnits(graph: StepGraph): LinkUnit[] {
  const images: LinkUnit[] = [];
  const placed = new Set<number>();
  const addLinked = (step: Step, link: number): void => {
    const steps = graph.feeding(link);
    images.push({
      basis: 'link',
      name: basename(step.outputs[0] ?? 'a.out'),
      link,
      steps,
      borrowed: borrowedSteps(graph, step, steps),
    });
    // The unknown words of a link may name the neighbours of its inputs, so those stay in their loose groups too.
    if (step.complete) for (const index of steps) placed.add(index);
  };
  for (const [index, step] of graph.steps.entries()) if (step.links) addLinked(step, index);
  for (const [index, step] of graph.steps.entries()) {
    const combines = step.kind === 'archive' || (step.kind === 'backend' && step.inputs.length > 1);
    if (combines && !placed.has(index)) addLinked(step, index);
  }
  return [...images, ...looseGroups(graph.steps, placed)];
}

function borrowedSteps(graph: StepGraph, link: Step, steps: readonly number[]): Set<number> {
  const joinsDeviceCode =
    !link.links ||
    link.compile?.wrapper !== undefined ||
    link.linkerFlags.some((flag) => /^-(?:-?shared|fgpu-rdc|mcpu=gfx.*)$/.test(flag));
  const archives = joinsDeviceCode ? [] : steps.filter((index) => graph.steps[index]?.kind === 'archive');
  return new Set(archives.flatMap((index) => graph.feeding(index)));
}

function looseGroups(steps: readonly Step[], placed: ReadonlySet<number>): LinkUnit[] {
  const groups = new Map<string, LinkUnit & { steps: number[] }>();
  for (const [index, step] of steps.entries()) {
    if (placed.has(index) || step.links) continue;
    const { key, basis, name } = groupOf(step);
    const group = groups.get(key) ?? { basis, name, steps: [] };
    group.steps.push(index);
    groups.set(key, group);
  }
  return [...groups.values()];
}

function groupOf({ target, outputs: [output], directory }: Step): Pick<LinkUnit, 'basis' | 'name'> & { key: string } {
  const [objectFolder, ...names] = TARGET_FOLDER.exec(output ?? '') ?? [];
  const name = target ?? names.find(Boolean);
  if (name !== undefined) return { basis: 'target', name, key: `target ${target ?? objectFolder}` };
  const folder = output === undefined ? directory : dirname(output);
  return { basis: 'folder', name: basename(folder), key: folder };
}
