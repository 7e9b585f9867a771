import { blanked } from '../../../base/blanked';
import { once } from '../../../base/memoize';
import { dirname, join, resolvePath } from '../../../base/paths';
import type { Span } from '../../../base/span';
import type { FolderReader } from '../../io/interfaces';
import { CLASSES_WITH_TYPEINFO, OTHER_BASES, USES_WITH_TYPEINFO } from '../../knowledge/tables/llvm-classes';

/** Code that, compiled with RTTI, refers to the typeinfo of one of LLVM's classes. */
export interface TypeinfoUse {
  readonly at: Span;
  /** Such as `Mine derives from llvm::Pass`. */
  readonly what: string;
  /** Such as `llvm::Pass`. */
  readonly base: string;
}

interface Source {
  readonly file: string;
  readonly code: string;
}

const MAX_INCLUDED = 40;
const NOT_CODE =
  /"(?:\\.|[^"\\\n])*"|'\\?.'|\/\/.*|\/\*[^]*?\*\/|^[ \t]*#[ \t]*if[ \t]+0\b[^]*?^[ \t]*#[ \t]*(?:endif|else)/gm;
const INCLUDE = /^[ \t]*#[ \t]*include[ \t]*["<]((?!llvm\/|mlir\/)[^">\n]+\.(?:h|hh|hpp|hxx|inc))[">]/gm;
const CLASS = /\b(?:class|struct)\s+(?:[A-Z_\d]+\s+)??(\w+)\s*(?:final\s*)?(?::([^;{}()]{1,400}))?\{/g;
const OPEN_NAMESPACE = /\bnamespace\s+(?:::)?((?:llvm|mlir)(?:::\w+)*)\s*[;{]/g;
const ALIAS = /\busing\s+(?:(\w+)\s*=\s*)?(?:::)?((?:llvm|mlir)::(?:\w+::)*(\w+))\s*;/g;
const CAST = /\b(?:dynamic_cast\s*<|typeid\s*\()\s*(?:const\s+)?([\w:]+)/g;

const basesByName = once(
  () =>
    new Map([
      ...CLASSES_WITH_TYPEINFO.trim()
        .split(/\s+/)
        .map((name) => [`llvm::${name}`, `llvm::${name}`] as const),
      ...Object.entries(OTHER_BASES),
    ]),
);

/** Searches a project's C++ sources, and the headers of its own that they include. */
export class TypeinfoSearch {
  private readonly sources = new Map<string, Source | undefined>();

  constructor(
    private readonly workspace: FolderReader,
    /** Where headers are looked for, besides the folder of the file that includes them. */
    private readonly includeFolders: readonly string[],
  ) {}

  /** The first in what is compiled with one source. */
  useIn(file: string): TypeinfoUse | undefined {
    const unit = this.unitOf(file);
    if (!unit.some(({ code }) => /\b(?:llvm|mlir)\b/.test(code))) return undefined;
    const all = unit.map(({ code }) => code).join('\n');
    const baseNamed = resolverFor(all);
    for (const source of unit) {
      const use = derivation(source, all, baseNamed) ?? otherUse(source, baseNamed);
      if (use) return use;
    }
    return undefined;
  }

  private unitOf(file: string): Source[] {
    const unit = new Set([this.source(file) ?? []].flat());
    for (const { file: including, code } of unit) {
      const folders = [dirname(including), ...this.includeFolders.flatMap((each) => [each, join(each, 'include')])];
      for (const [, name = ''] of code.matchAll(INCLUDE)) {
        if (unit.size > MAX_INCLUDED) break;
        const header = folders.map((folder) => this.source(resolvePath(folder, name))).find(Boolean);
        if (header) unit.add(header);
      }
    }
    return [...unit];
  }

  private source(file: string): Source | undefined {
    if (!this.sources.has(file)) {
      const code = this.workspace.read(file)?.replace(NOT_CODE, emptied);
      this.sources.set(file, code === undefined ? undefined : { file, code });
    }
    return this.sources.get(file);
  }
}

/** Empties a comment or a string, but for the name of an included file, and keeps every offset. */
function emptied(found: string, at: number, text: string): string {
  if (!found.startsWith('"')) return blanked(found);
  return /include\s*$/.test(text.slice(Math.max(0, at - 20), at)) ? found : `"${' '.repeat(found.length - 2)}"`;
}

type Resolver = (written: string) => string | undefined;

/** A name without its namespace counts where that is open, and the project has no class of that name. */
function resolverFor(code: string): Resolver {
  const open = new Set(Array.from(code.matchAll(OPEN_NAMESPACE), ([, name]) => `${name}::`));
  const own = new Set(Array.from(code.matchAll(CLASS), ([, name]) => name));
  const aliases = new Map(Array.from(code.matchAll(ALIAS), ([, alias, full = '', last]) => [alias ?? last, full]));
  return (written) => {
    const name = aliases.get(written) ?? written.replace(/^::/, '');
    const scopes = own.has(name) ? [] : ['', ...open];
    return scopes.map((scope) => basesByName().get(scope + name)).find(Boolean);
  };
}

function derivation({ file, code }: Source, unit: string, baseNamed: Resolver): TypeinfoUse | undefined {
  for (const { 0: head, 1: name = '', 2: bases = '', index } of code.matchAll(CLASS)) {
    const written = bases
      .replace(/<.*>/gs, ' ')
      .match(/[\w:]+/g)
      ?.find(baseNamed);
    const base = written && baseNamed(written);
    if (!base) continue;
    // The compiler writes a class's typeinfo only where the class is used.
    const count = (text: string): number => text.split(new RegExp(`\\b${name}\\b`)).length;
    const end = endOfBlock(code, index + head.length);
    if (count(unit) > count(code.slice(index, end)) || /^\s*\w/.test(code.slice(end, end + 80)))
      return {
        at: { file, start: index, end: index + head.slice(0, -1).trimEnd().length },
        what: `${name} derives from ${base}`,
        base,
      };
  }
  return undefined;
}

function endOfBlock(code: string, start: number): number {
  let end = start;
  for (let depth = 1; depth > 0 && end < code.length; end++)
    depth += Number(code[end] === '{') - Number(code[end] === '}');
  return end;
}

function otherUse({ file, code }: Source, baseNamed: Resolver): TypeinfoUse | undefined {
  const spanOf = ({ 0: text, index }: RegExpExecArray): Span => ({ file, start: index, end: index + text.length });
  for (const match of code.matchAll(CAST)) {
    const base = baseNamed(match[1] ?? '');
    if (base) return { at: spanOf(match), what: `${/^\w+/.exec(match[0])?.[0]} names ${base}`, base };
  }
  for (const { use, base } of USES_WITH_TYPEINFO) {
    const match = use.exec(code);
    if (match)
      return {
        at: spanOf(match),
        what: `${match[0]} makes a class that derives from llvm::${base}`,
        base: `llvm::${base}`,
      };
  }
  return undefined;
}
