import { groupBy } from '../../../../base/lists';
import { isLibraryFunction } from '../../../bitcode/signature';
import { readTextTypes, type TextFunction } from '../../../bitcode/text-types';
import type { LibraryFunction, TypedName } from '../../facts/library-functions';
import type { Value } from '../../facts/value';

export function functionsInLlvmIr(source: Value): LibraryFunction[] {
  const { declarations, calls } = readTextTypes(source.text);
  const callsOf = groupBy(calls, ({ name }) => name);
  const placed = ({ name, start, signature }: TextFunction): TypedName => ({
    at: source.spanOf(start, start + name.length),
    signature,
  });
  return declarations
    .filter(({ name }) => isLibraryFunction(name))
    .map((each) => ({ name: each.name, ...placed(each), calls: (callsOf.get(each.name) ?? []).map(placed) }));
}
