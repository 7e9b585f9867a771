import { append, groupBy } from '../../base/lists';
import { perObject } from '../../base/memoize';
import { dirname } from '../../base/paths';
import type { ElfSymbol } from '../binary/elf/symbols';
import { bindsLocally } from '../build/visibility-breaks';
import type { AuditedBinary, AuditFacts } from './facts';

/** An object with relative references that `ld.lld -shared` will refuse, as far as the objects on disk show. */
export interface Preemptible {
  readonly binary: AuditedBinary;
  readonly object: string;
  readonly symbols: readonly string[];
  /** An object that declares one of them, and does not hide it. */
  readonly declarer: AuditedBinary | undefined;
}

export const preemptibleObjects = perObject(({ binaries }: AuditFacts): Preemptible[] => {
  if (!binaries.some(({ relocatables }) => relocatables.some(({ preemptible }) => preemptible.length > 0))) return [];
  const links = groupBy(binaries, ({ image, path }) => (image?.basis === 'link' ? image : dirname(path)));
  return [...links.values()].flatMap((members) => {
    const { build, image } = members[0] ?? {};
    const link = build?.steps[image?.link ?? -1];
    if (link?.links && bindsLocally(link)) return [];
    // A link that also compiles has an object which no command names, and an unknown link may read other folders.
    const isClosed = image?.basis === 'link' && link?.kind !== 'compile';
    const others = isClosed ? [] : binaries.filter((other) => other.build === build && other.image?.basis !== 'link');
    return inLink(members, others, image?.basis === 'link');
  });
});

function inLink(members: readonly AuditedBinary[], around: readonly AuditedBinary[], isKnown: boolean): Preemptible[] {
  const own = new Set(members);
  const definedIn = (some: readonly AuditedBinary[]): Set<string> =>
    new Set(some.flatMap(({ relocatables }) => relocatables.flatMap(({ defined }) => [...defined])));
  const defined = definedIn(members);
  const hidden = new Map<string, ElfSymbol[]>();
  const declarers = new Map<string, AuditedBinary>();
  const note = (binary: AuditedBinary, counts: (name: string) => boolean): void => {
    for (const object of binary.relocatables) {
      for (const symbol of object.hidden) if (counts(symbol.name)) append(hidden, symbol.name, symbol);
      for (const name of object.declared) if (counts(name)) declarers.set(name, binary);
    }
  };
  for (const member of members) note(member, () => true);
  const outside = around.filter((other) => !own.has(other) && other.relocatables.length > 0);
  for (const folder of groupBy(outside, ({ path }) => dirname(path)).values()) {
    // A folder with a definition of its own is another build of the same sources.
    const elsewhere = definedIn(folder);
    for (const binary of folder) note(binary, (name) => !elsewhere.has(name));
  }
  // Two objects that both define a name, or both lack it, are more likely two builds of one source.
  const isHidden = ({ name, section }: ElfSymbol): boolean =>
    hidden.get(name)?.some((other) => (other.section === 0 ? section !== 0 || defined.has(name) : section === 0)) ??
    false;
  const linked = isKnown ? [] : around.filter((other) => other.linkedSymbols?.size);
  const wasLinked = ({ modifiedMs }: AuditedBinary, names: ReadonlySet<string>): boolean =>
    linked.some((other) => other.modifiedMs >= modifiedMs && [...names].some((name) => other.linkedSymbols?.has(name)));
  return members.flatMap((binary) =>
    binary.relocatables.flatMap(({ name: object, preemptible, defined: names }) => {
      const open = preemptible.filter((symbol) => !isHidden(symbol));
      const symbols = open.map(({ name }) => name);
      const declarer = symbols.map((name) => declarers.get(name)).find(Boolean);
      return symbols.length > 0 && (declarer ?? !wasLinked(binary, names)) ? { binary, object, symbols, declarer } : [];
    }),
  );
}
