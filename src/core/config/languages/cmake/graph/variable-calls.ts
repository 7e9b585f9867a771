import picomatch from 'picomatch';
import { basename, dirname, join, resolvePath } from '../../../../../base/paths';
import type { FolderReader } from '../../../../io/interfaces';
import type { Call } from './graph';
import { ALWAYS, DOUBTFUL, impliedItem, type Item, textOf, under, unknownItem } from './items';
import type { Contents, VariableScope } from './scope';

export interface VariableState {
  readonly scope: VariableScope;
  /** The outermost scope, which every other one reads through. */
  readonly cache: VariableScope;
  /** Whether a cache entry keeps its default, because all the options of the run are known. */
  readonly keepsDefaults: boolean;
  readonly workspace: FolderReader;
}

const MAX_GLOBBED_FOLDERS = 16;

/** Carries out a call that sets a variable. False when it is not one that we can follow. */
export function variableCall(state: VariableState, call: Call): boolean {
  const { name, items, when, at } = call;
  const [first = '', second = ''] = items.map(({ value }) => value.text);
  const set = (variable: string, values: readonly Item[], exact = true): true => {
    state.scope.set(variable, { items: values, exact }, when);
    return true;
  };
  if (name === 'set' || name === 'unset') return setVariable(state, call);
  if (name === 'option') return setCached(state, call, [items[2] ?? impliedItem('OFF', at)], false);
  if (name === 'get_filename_component') {
    const [path, part] = [textOf(items[1]), textOf(items[2])];
    if (path === undefined || (part !== 'NAME' && part !== 'NAME_WE')) return false;
    return set(first, [impliedItem(part === 'NAME' ? basename(path) : basename(path).replace(/\..*/, ''), at)]);
  }
  if (name === 'file' && first.startsWith('GLOB')) return set(second, globbed(state.workspace, call));
  if (name !== 'list' && name !== 'string') return false;
  const before = state.scope.get(second, when) ?? { items: [], exact: true };
  const isFlags = name === 'list' || second.includes('FLAGS');
  if (isFlags && /^(?:APPEND|PREPEND)$/.test(first))
    return set(second, [...before.items, ...items.slice(2).map((item) => under(item, when))], before.exact);
  if (name === 'list' && /^(?:REMOVE_DUPLICATES|SORT|REVERSE)$/.test(first)) return true;
  if (name !== 'list' || !/^(?:REMOVE_|FILTER)/.test(first)) return false;
  return set(
    second,
    before.items.map((item) => under(item, DOUBTFUL)),
    false,
  );
}

function setVariable(state: VariableState, call: Call): true {
  const [name, ...rest] = call.items;
  const end = rest.findIndex(({ value }) => value.text === 'CACHE' || value.text === 'PARENT_SCOPE');
  const items = end < 0 ? rest : rest.slice(0, end);
  const keyword = rest[end]?.value.text;
  if (keyword === 'CACHE') return setCached(state, call, items, isForced(call));
  const scope = keyword ? state.scope.parent : state.scope;
  if (name) scope?.set(name.value.text, contentsOf(items, call), call.when);
  return true;
}

export function isForced({ items }: Call): boolean {
  return items.some(({ value }) => value.text === 'FORCE' || value.text === 'INTERNAL');
}

function contentsOf(items: readonly Item[], { when }: Call): Contents {
  const exact = items.every((item) => [...item.when.keys()].every((key) => key !== '?' && when.has(key)));
  return { items: items.filter(({ value }) => value.text !== ''), exact };
}

function setCached({ scope, cache, keepsDefaults }: VariableState, call: Call, items: Item[], forced: boolean): true {
  const name = call.items[0]?.value.text ?? '';
  const cached = cache.get(name, call.when);
  if (!forced && cached?.exact && !cached.isUnset) return true;
  const isDefault = !forced && !keepsDefaults;
  const given = contentsOf(items, call);
  // An empty entry is there for the user to fill.
  const contents = {
    ...given,
    isDefault,
    ...(isDefault && given.items.length === 0 && { items: [unknownItem(call.at)] }),
  };
  if (forced && scope.versions(name) !== cache.versions(name)) scope.set(name, contents, call.when);
  cache.set(name, contents, call.when);
  return true;
}

function globbed(workspace: FolderReader, { items, directory, at }: Call): Item[] {
  const recurses = items[0]?.value.text === 'GLOB_RECURSE';
  const patterns = items.slice(2).filter(({ value }) => value.text !== 'CONFIGURE_DEPENDS');
  return patterns.flatMap((item) => {
    const written = textOf(item);
    const pattern = written && resolvePath(directory.folder, written);
    if (!pattern || /^[A-Z_]+$/.test(written) || /[*?[]/.test(dirname(pattern))) return [unknownItem(at)];
    const matches = picomatch(basename(pattern));
    const found: Item[] = [];
    const folders = [dirname(pattern)];
    for (const folder of folders) {
      if (folders.length > MAX_GLOBBED_FOLDERS) return [unknownItem(at)];
      for (const name of workspace.list(folder)) {
        const path = join(folder, name);
        if (recurses && !name.includes('.')) folders.push(path);
        else if (matches(name)) found.push({ value: item.value.as(path), at: item.at, when: ALWAYS });
      }
    }
    return found;
  });
}
