import { countOf, listOf } from '../../../base/prose';
import {
  describeChain,
  exampleNames,
  isLibLlvm,
  type LlvmPair,
  llvmPairs,
  providesLlvm,
  symbolsOf,
} from '../../audit/loader/llvm-copies';
import { COMGR, HIP_RUNTIME, lineage, type Loaded } from '../../machine/loader/loader';
import { pathOf, placeOfLlvmLink, type LoadedBinary, processesOf, relatedChain } from '../../audit/loader/processes';
import type { Report } from '../../findings/finding';
import type { Rule } from '../rule';

export const twoLlvms: Rule = {
  id: 'two-llvms',
  severity: 'error',
  evidence: 'machine',
  summary: 'A library exports its own copy of LLVM and also loads a libLLVM',
  why: `The HIP runtime loads comgr, and comgr loads a libLLVM. If a library that links LLVM statically exports its
\`llvm::\` symbols, the loader makes both copies share the same globals, and the process aborts while they initialise,
often with "Option '…' registered more than once".

The rule follows \`DT_NEEDED\` by the loader's search rules, and adds the HIP runtime's \`dlopen\` of comgr; a chain that
depends on that step is a warning. It runs no program. It is quiet for a library that only imports from libLLVM, for
inline functions that both hold, and for exports under a symbol version of their own.`,
  *checkBuild({ binaries }) {
    const seen = new Set<string>();
    for (const process of processesOf(binaries)) {
      const pairs = llvmPairs(process.libraries);
      for (const pair of pairs) {
        const key = `${pathOf(pair.exporter)} ${pathOf(pair.provider)}`;
        const keptApart = isLibLlvm(pair.exporter) && !pair.collisions?.length; // See llvm-library-mismatch.
        if (!keptApart && !seen.has(key)) yield describe(process, pair);
        seen.add(key);
      }
      if (pairs.length === 0) yield* runtimeNotFound(process);
    }
  },
};

function exported(loaded: Loaded): string {
  const count = symbolsOf(loaded)?.exports.size;
  const name = loaded.parent ? describeChain(loaded) : loaded.name;
  return `${name} exports ${count === undefined ? 'llvm:: symbols' : countOf(count, 'llvm:: symbol')}`;
}

function describe({ binary, libraries }: LoadedBinary, { exporter, provider, collisions }: LlvmPair): Report {
  const certain = collisions && [...lineage(exporter), ...lineage(provider)].every(({ edge }) => edge !== 'dlopen');
  const outcome = !collisions
    ? 'Symbols that both define make the process abort at load.'
    : collisions.length === 0
      ? 'No symbol collides today.'
      : `${countOf(collisions.length, 'symbol')} of the two collide${collisions.length === 1 ? 's' : ''}, such as ` +
        `${listOf(exampleNames(collisions))}, so the process can abort at load.`;
  const remedy = isLibLlvm(exporter)
    ? 'Link both against the same libLLVM.'
    : `Hide them: link ${exporter.name} with -Wl,--exclude-libs,ALL or a version script, or against that same LLVM.`;
  return {
    at: placeOfLlvmLink(binary, libraries[0]),
    severity: collisions?.length === 0 ? 'info' : certain ? 'error' : 'warning',
    message: `${exported(exporter)}, and a second LLVM loads through ${describeChain(provider)}. ${outcome} ${remedy}`,
    related: [...relatedChain(exporter), ...relatedChain(provider)],
  };
}

function* runtimeNotFound({ binary, libraries }: LoadedBinary): Generator<Report> {
  const [root] = libraries;
  const missing = libraries.find(({ name, found }) => !found && (HIP_RUNTIME.test(name) || COMGR.test(name)));
  if (!root || !missing || isLibLlvm(root) || !providesLlvm(root) || libraries.some(isLibLlvm)) return;
  yield {
    at: placeOfLlvmLink(binary, root),
    severity: 'info',
    message:
      `${exported(root)} and needs ${missing.name}, which was not found. Where that loads a libLLVM, the two collide. ` +
      'Hide them with -Wl,--exclude-libs,ALL, or check against the target machine with --sysroot.',
  };
}
