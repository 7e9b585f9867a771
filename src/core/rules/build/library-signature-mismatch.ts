import { describeMismatch, mismatchesOf } from '../../bitcode/mismatch';
import { differencesOf, formatSignature } from '../../bitcode/signature';
import type { LibraryFunction } from '../../config/facts/library-functions';
import type { Report } from '../../findings/finding';
import { type Definition, definitionsOn } from '../../resolve/on-demand';
import type { Rule } from '../rule';

export const librarySignatureMismatch: Rule = {
  id: 'library-signature-mismatch',
  severity: 'error',
  evidence: 'machine',
  summary:
    'An `__ocml_*` or `__ockl_*` function is declared or called with other types than the device library gives it',
  why: `LLVM links a declaration to a definition by name alone. A call with another result, other parameters or a pointer
into another address space is undefined behaviour, which only \`opt -passes=lint\` reports: the kernel may get wrong
values, or lose the call.

The rule reads \`declare\` and \`call\` in .ll files, \`llvm.func\` and \`func.func\` in .mlir files, and
\`ccall("extern …", llvmcall, …)\` in Julia. It compares them with the ocml.bc and ockl.bc that clang finds on the
machine, or else with those of its first ROCm install. Typed and opaque pointers are equal, as are structs with equal
fields. A wrong declaration that is never called gets only a note. Where Julia fills in a part of the name, it is
reported when no function of such a name fits.

Until you name a machine, it finds only a call that differs from its own declaration. A machine whose libraries cannot
be read, such as a profile, gets a note that says so.`,
  example: {
    file: 'kernel.ll',
    bad: 'declare float @__ocml_sin_f32(float)\ndefine double @wave(double %x) {\n  %y = call double @__ocml_sin_f32(double %x)\n  ret double %y\n}',
    good: 'declare double @__ocml_sin_f64(double)\ndefine double @wave(double %x) {\n  %y = call double @__ocml_sin_f64(double %x)\n  ret double %y\n}',
  },
  *checkFile({ facts, machineFor }) {
    const [first] = facts.libraryFunctions;
    if (!first) return;
    const machine = machineFor({ kind: 'file', site: { kind: 'host' }, uncertain: undefined });
    const definitions = machine && definitionsOn(machine);
    for (const declared of facts.libraryFunctions) {
      const candidates = definitions ? namedLike(declared.name, definitions) : [];
      yield* candidates.length > 0 ? againstLibrary(declared, candidates) : againstDeclaration(declared);
    }
    if (machine && !definitions) {
      const message = `No ocml.bc or ockl.bc can be read on ${machine.label}, so the types that this file gives their functions are not checked.`;
      yield { at: first.at, message, severity: 'info' };
    }
  },
};

function namedLike(name: string, definitions: ReadonlyMap<string, Definition>): Definition[] {
  if (!name.includes('*')) return [definitions.get(name) ?? []].flat();
  const pattern = new RegExp(`^${name.replace(/\*+/g, '.*')}$`);
  return [...definitions.values()].filter((each) => pattern.test(each.name));
}

function againstLibrary(declared: LibraryFunction, candidates: readonly Definition[]): Report[] {
  const distance = ({ signature }: Definition): number => differencesOf(declared.signature, signature).length;
  const nearest = candidates.reduce((best, each) => (distance(each) < distance(best) ? each : best));
  const others = candidates.length > 1 ? `No function named like ${declared.name} fits. For example, ` : '';
  return mismatchesOf(declared, declared.calls, nearest.signature).map((mismatch) => ({
    at: mismatch.use.at,
    message: others + describeMismatch(nearest.name, mismatch, nearest),
    severity: mismatch.harmful ? 'error' : 'info',
    subject: candidates.length > 1 ? {} : { callee: nearest.name },
  }));
}

function againstDeclaration({ name, at, signature, calls }: LibraryFunction): Report[] {
  return calls
    .filter((call) => differencesOf(call.signature, signature).length > 0)
    .map((call) => ({
      at: call.at,
      severity: 'warning',
      subject: { callee: name },
      message:
        `${name} is called as '${formatSignature(name, call.signature)}' and declared as ` +
        `'${formatSignature(name, signature)}'. LLVM accepts that, and the call is undefined behaviour if the ` +
        'declaration is right. Give both the types that the device library has.',
      related: [{ at, message: 'It is declared here' }],
    }));
}
