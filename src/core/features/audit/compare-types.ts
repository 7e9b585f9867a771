import { spanKey } from '../../../base/span';
import type { RuleContext } from '../../analysis/context';
import type { TypeComparison, TypeRow } from '../../audit/report';
import { type Signature, typesDiffer } from '../../bitcode/signature';
import { type Finding, isSpan } from '../../findings/finding';
import { definitionsOn } from '../../resolve/on-demand';

/** The types at a finding on a library function, beside the library's, or without a library the declaration's. */
export function compareTypes({ facts, machineFor }: RuleContext, { at, subject }: Finding): TypeComparison | undefined {
  const { callee } = subject;
  if (callee === undefined || !isSpan(at)) return undefined;
  const machine = machineFor({ kind: 'file', site: { kind: 'host' }, uncertain: undefined });
  const definition = machine && definitionsOn(machine)?.get(callee);
  for (const declared of facts.libraryFunctions) {
    const use = [declared, ...declared.calls].find((each) => spanKey(each.at) === spanKey(at));
    if (!use) continue;
    const kind = use === declared ? 'declaration' : 'call';
    const withLibrary = definition && rowsOf(use.signature, definition.signature);
    // A call that fits the library was reported for being unlike its declaration.
    return withLibrary?.some(({ differs }) => differs)
      ? { kind, library: definition?.path, rows: withLibrary }
      : { kind, rows: rowsOf(use.signature, declared.signature) };
  }
  return undefined;
}

function rowsOf(written: Signature, expected: Signature): TypeRow[] {
  const count = Math.max(written.parameters.length, expected.parameters.length);
  const typeAt = ({ parameters, variadic }: Signature, index: number): string | undefined =>
    parameters[index] ?? (variadic ? '...' : undefined);
  return [
    rowOf('Result', written.result, expected.result),
    ...Array.from({ length: count }, (_, index) =>
      rowOf(`Parameter ${index + 1}`, typeAt(written, index), typeAt(expected, index)),
    ),
  ];
}

function rowOf(part: string, written: string | undefined, expected: string | undefined): TypeRow {
  const takesAny = written === '...' || expected === '...';
  const differs = !takesAny && typesDiffer(written ?? 'none', expected ?? 'none');
  return { part, written, expected, differs };
}
