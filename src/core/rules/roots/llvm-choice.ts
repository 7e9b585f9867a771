import { clipped } from '../../../base/prose';
import type { FoundLlvm } from '../../analysis/llvm/find-llvm';
import { type LlvmProject, placeOfChoice } from '../../analysis/llvm/llvm-project';
import type { Related } from '../../findings/finding';

/** Wording that the rules on a project's LLVM share. */

export function choiceOf({ source, llvm }: Pick<FoundLlvm, 'source' | 'llvm'>): string {
  return `${source} selects ${llvm.version ? `LLVM ${llvm.version}` : 'an LLVM'} (${llvm.file})`;
}

/** A script and the build that it configured show one fault when they give one project the same LLVM. */
export function identityOf({ run }: LlvmProject, { llvm }: FoundLlvm): string {
  return `${run.listFile}\n${llvm.file}`;
}

export function stopsWith({ message }: NonNullable<LlvmProject['stop']>): string {
  return `the project stops CMake with "${clipped(message.replace(/\s+/g, ' ').trim(), 160)}"`;
}

/** The line of LLVMConfig.cmake that sets a variable, and for a build, its cache's choice of that LLVM. */
export function evidenceOf({ run, search }: LlvmProject, found: FoundLlvm, variable: string): Related[] {
  const { llvm, item, source } = found;
  const isCached = !placeOfChoice(run, found) && item.value.editable;
  return [
    { at: llvm.lineOf(variable), message: `${variable} is '${llvm.variables.get(variable) ?? ''}' in this LLVM` },
    ...(isCached ? [{ at: item.value.at, message: `The build's cache holds this ${source}` }] : []),
    { at: search.call.at, message: 'The project looks for it here' },
  ];
}
