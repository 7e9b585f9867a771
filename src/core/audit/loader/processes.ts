import type { WrittenCall } from '../../config/facts/facts';
import type { Place, Related } from '../../findings/finding';
import type { AuditedBinary } from '../facts';
import { lineage, type Loaded } from '../../machine/loader/loader';

export interface LoadedBinary {
  readonly binary: AuditedBinary;
  readonly libraries: readonly Loaded[];
}

/** Smallest first, so that a fault is reported at the library that has it before the programs that load it. */
export function processesOf(binaries: readonly AuditedBinary[]): LoadedBinary[] {
  return binaries
    .flatMap((binary) => binary.processes.map((libraries) => ({ binary, libraries })))
    .sort((a, b) => a.libraries.length - b.libraries.length);
}

export function pathOf({ found, name }: Loaded): string {
  return found?.library.path ?? name;
}

/** The CMake line that links LLVM into the binary, where its build has one. */
export function placeOfLlvmLink({ path, build }: AuditedBinary, root: Loaded | undefined): Place {
  const target = root?.name.replace(/^lib|\.so(?:\.[\w.]+)?$/g, '').replace(/\W/g, '.') ?? '';
  const isOwn = new RegExp(`^(?:lib)?${target}$`, 'i');
  const linked = ({ name, args: [first, ...rest] }: WrittenCall): WrittenCall['args'] =>
    name === 'target_link_libraries' && isOwn.test(first?.text.text ?? '') ? rest : [];
  return build?.lines.find(/\S*llvm\S*/i, linked) ?? { file: path };
}

export function relatedChain(loaded: Loaded): Related[] {
  return lineage(loaded).flatMap(({ name, parent, edge, found }) => {
    if (!parent || !found) return [];
    const how = edge === 'dlopen' ? 'opens' : edge === 'preload' ? 'starts with' : 'needs';
    return [{ at: { file: found.library.path }, message: `${parent.name} ${how} ${name} (${found.by}).` }];
  });
}
