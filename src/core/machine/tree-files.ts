import { isAbsolute } from '../../base/paths';
import type { MlirRootFacts } from '../binary/mlir-root';
import type { OpenFile } from '../io/interfaces';
import type { HeaderFacts, LibraryFacts, Links, MachineFiles, PathKind } from './machine';

/** What is known of one path whose folders hold no link. A profile is a table of these. */
export interface TreeNode {
  readonly kind: PathKind | 'link';
  readonly target?: string;
  readonly executable?: boolean;
  /** Of a directory: for each prefix asked for, all the names that start with it. */
  names?: Record<string, string[]>;
  text?: string;
  library?: LibraryFacts;
  links?: Links;
  mlirRoot?: MlirRootFacts;
  header?: HeaderFacts;
}

/** Where a file system's facts come from. It is asked only about paths whose folders hold no link. */
export interface TreeSource {
  node(path: string): TreeNode;
  names?(path: string): string[] | undefined;
  text?(path: string): string | undefined;
  library?(path: string): LibraryFacts | undefined;
  links?(path: string): Links | undefined;
  mlirRoot?(path: string): MlirRootFacts | undefined;
  header?(path: string): HeaderFacts | undefined;
  open?(path: string): OpenFile | undefined;
}

interface Reached {
  readonly path: string;
  readonly node: TreeNode;
}

const MAX_LINKS = 40; // As Linux.
const NOWHERE: Reached = { path: '', node: { kind: 'missing' } };
const ROOT = /^(?:[A-Za-z]:(?=[\\/])|)/;

/** The recorded names with a prefix, taken from the listing of any shorter prefix. */
export function recordedNames({ names = {} }: TreeNode, prefix: string): string[] | undefined {
  const listing = Object.entries(names).find(([listed]) => prefix.startsWith(listed));
  return listing?.[1].filter((name) => name.startsWith(prefix));
}

/** Walks paths as the kernel does, a name at a time, so that links and `..` can never leave the source's root. */
export class TreeFiles implements MachineFiles {
  /** All that has been asked so far. */
  readonly seen = new Map<string, TreeNode>();
  private readonly reached = new Map<string, Reached>();

  constructor(private readonly source: TreeSource) {}

  kind(path: string): PathKind {
    const { kind } = this.reach(path).node;
    return kind === 'link' ? 'missing' : kind;
  }

  isExecutable(path: string): boolean {
    return this.reach(path).node.executable === true;
  }

  list(path: string, prefix = ''): string[] | undefined {
    return this.scan(path, prefix)?.sort();
  }

  scan(path: string, prefix = ''): string[] | undefined {
    const { path: real, node } = this.reach(path);
    if (node.kind !== 'directory') return undefined;
    if (!recordedNames(node, prefix)) {
      const names = this.source.names?.(real)?.filter((name) => name.startsWith(prefix));
      if (names) node.names = { ...node.names, [prefix]: names };
    }
    return recordedNames(node, prefix);
  }

  realPath(path: string): string | undefined {
    const { path: real, node } = this.reach(path);
    return node.kind === 'file' || node.kind === 'directory' ? real : undefined;
  }

  readText(path: string): string | undefined {
    const { path: real, node } = this.reach(path);
    return node.kind === 'file' ? (node.text ??= this.source.text?.(real)) : undefined;
  }

  describeLibrary(path: string): LibraryFacts | undefined {
    const { path: real, node } = this.reach(path);
    return node.kind === 'file' ? (node.library ??= this.source.library?.(real)) : undefined;
  }

  describeLinks(path: string): Links | undefined {
    const { path: real, node } = this.reach(path);
    return node.kind === 'file' ? (node.links ??= this.source.links?.(real)) : undefined;
  }

  describeMlirRoot(path: string): MlirRootFacts | undefined {
    const { path: real, node } = this.reach(path);
    return node.kind === 'file' ? (node.mlirRoot ??= this.source.mlirRoot?.(real)) : undefined;
  }

  describeHeader(path: string): HeaderFacts | undefined {
    const { path: real, node } = this.reach(path);
    return node.kind === 'file' ? (node.header ??= this.source.header?.(real)) : undefined;
  }

  open(path: string): OpenFile | undefined {
    const { path: real, node } = this.reach(path);
    return node.kind === 'file' ? this.source.open?.(real) : undefined;
  }

  private reach(path: string): Reached {
    let reached = this.reached.get(path);
    if (!reached) this.reached.set(path, (reached = isAbsolute(path) ? this.walk(path) : NOWHERE));
    return reached;
  }

  private walk(path: string): Reached {
    let { root, names: pending } = split(path);
    let walked: string[] = [];
    let here = this.at(root, walked);
    let links = 0;
    for (let name = pending.shift(); name !== undefined; name = pending.shift()) {
      if (here.node.kind !== 'directory') return here.node.kind === 'unknown' ? here : NOWHERE;
      if (name === '..') walked.pop();
      else if (name !== '' && name !== '.') walked.push(name);
      here = this.at(root, walked);
      const { kind, target = '' } = here.node;
      if (kind !== 'link') continue;
      if (++links > MAX_LINKS) return NOWHERE;
      const next = split(target);
      if (isAbsolute(target)) [root, walked] = [next.root, []];
      else walked.pop();
      pending = [...next.names, ...pending];
      here = this.at(root, walked);
    }
    return here;
  }

  private at(root: string, names: readonly string[]): Reached {
    const path = `${root}/${names.join('/')}`;
    let node = this.seen.get(path);
    if (!node) this.seen.set(path, (node = this.source.node(path)));
    return { path, node };
  }
}

function split(path: string): { root: string; names: string[] } {
  const root = ROOT.exec(path)?.[0] ?? '';
  return { root, names: path.slice(root.length).split(root ? /[\\/]/ : '/') };
}
