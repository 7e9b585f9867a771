import type { Span } from '../../../../../base/span';
import { HOLE, Value } from '../../../facts/value';
import { listItems } from '../expand';
import type { CMakeArgument } from '../parse';
import { ALWAYS, DOUBTFUL, type Item, under, unknownItem } from './items';
import type { Contents } from './scope';

type Lookup = (name: string, at: Span) => Contents | undefined;

const INNERMOST_REFERENCE = /(?<!\\)\$(ENV|CACHE)?\{([^${}]*)\}/g;
const WHOLE_REFERENCE = /^\$\{([^${}]*)\}$/;
const MAX_DEPTH = 3;
const MAX_LENGTH = 8_000;

/** A quoted list is cut into its items too, as nearly every call that we follow does. */
export function expandItems(args: readonly CMakeArgument[], lookup: Lookup): Item[] {
  const items = args.flatMap((argument) => expandItem(argument, lookup));
  // What a generator expression holds is there for some languages or configurations only.
  let depth = 0;
  return items.map((item) => {
    const { text } = item.value;
    if (depth === 0 && (!text.includes('$<') || /^\$<TARGET_OBJECTS:[^<>]+>$/.test(text))) return item;
    depth = Math.max(0, depth + text.split('$<').length - text.split('>').length);
    return under(item, DOUBTFUL);
  });
}

export function expandItem({ text, kind }: CMakeArgument, lookup: Lookup): Item[] {
  const { at } = text;
  if (kind === 'bracket' || !/[$;@]/.test(text.text)) return [{ value: text, at, when: ALWAYS }];
  const name = WHOLE_REFERENCE.exec(text.text)?.[1];
  if (name !== undefined) {
    const items = lookup(name, at)?.items.map((item) => ({ ...item, at })) ?? [unknownItem(at)];
    return items.length === 0 && kind === 'quoted' ? [{ value: text.as(''), at, when: ALWAYS }] : items;
  }
  let when = ALWAYS;
  let value = text.replace(/@\w+@/g, () => HOLE);
  for (let depth = 0; depth < MAX_DEPTH && value.text.includes('{'); depth++) {
    value = value.replace(INNERMOST_REFERENCE, (found, [, space, inner = '']) => {
      const contents = lookup(space ? `${space}{${inner}}` : inner, found.at);
      if (!contents) return HOLE;
      if (!contents.exact || contents.items.some((item) => item.when === DOUBTFUL)) when = DOUBTFUL;
      const values = contents.items.map((item) => item.value);
      return Value.join(values, ';', found.at);
    });
    if (value.text.length > MAX_LENGTH) return [unknownItem(at)];
  }
  return listItems(value).map((item) => ({ value: item, at, when }));
}
