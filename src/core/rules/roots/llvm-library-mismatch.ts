import { countOf } from '../../../base/prose';
import {
  describeChain,
  isLibLlvm,
  isTypeinfo,
  llvmPairs,
  llvmVersionOf,
  unresolvedImports,
} from '../../audit/loader/llvm-copies';
import type { Loaded } from '../../machine/loader/loader';
import { pathOf, placeOfLlvmLink, processesOf, relatedChain } from '../../audit/loader/processes';
import { someNames } from '../../audit/wording';
import type { Rule } from '../rule';

interface Mismatch {
  readonly user: Loaded;
  readonly provider: Loaded;
  readonly message: string;
  readonly severity?: 'error';
}

export const llvmLibraryMismatch: Rule = {
  id: 'llvm-library-mismatch',
  severity: 'warning',
  evidence: 'machine',
  summary: 'A library was built for another LLVM than the one that its process loads',
  why: `LLVM keeps no stable C++ interface, so a JIT library works only with the release it was built against. The rule
reports a symbol version such as \`LLVM_22.1\` that the loaded libLLVM does not define, \`llvm::\` imports that nothing in
the process defines, and two libLLVM releases in one process. Symbol versions keep two releases apart in the loader,
but they still share signal handlers and the environment, and bitcode from the newer one cannot be read by the older.

It is quiet while one of LLVM's libraries cannot be found or read, since that one may define the symbols.`,
  *checkBuild({ binaries }) {
    const seen = new Set<string>();
    for (const { binary, libraries } of processesOf(binaries)) {
      const mismatches = [
        ...libraries.flatMap((user) => missingVersion(user) ?? missingSymbols(user, libraries) ?? []),
        ...twoReleases(libraries),
      ];
      for (const { user, provider, message, severity } of mismatches) {
        const key = `${pathOf(user)} ${pathOf(provider)}`;
        if (!seen.has(key))
          yield { at: placeOfLlvmLink(binary, libraries[0]), message, severity, related: relatedChain(provider) };
        seen.add(key);
      }
    }
  },
};

function release(loaded: Loaded): string {
  const version = llvmVersionOf(loaded);
  return version === undefined ? pathOf(loaded) : `LLVM ${version} (${pathOf(loaded)})`;
}

function missingVersion(user: Loaded): Mismatch | undefined {
  for (const { name, from } of user.found?.library.dynamic?.versions ?? []) {
    const provider = from !== undefined && name.startsWith('LLVM_') ? user.needs.get(from) : undefined;
    const defined = provider?.found?.library.dynamic?.versions.filter((version) => !version.from) ?? [];
    if (!provider || defined.length === 0 || defined.some((version) => version.name === name)) continue;
    const message =
      `${user.name} was built for ${name}, but its ${from} resolves to ${release(provider)}, so the loader stops with ` +
      `"version \`${name}' not found". Point its RUNPATH at the LLVM it was built with, or build it against this one.`;
    return { user, provider, message, severity: 'error' };
  }
  return undefined;
}

function missingSymbols(user: Loaded, process: readonly Loaded[]): Mismatch | undefined {
  const unresolved = unresolvedImports(user, process);
  const names = unresolved?.names.filter((name) => !isTypeinfo(name)) ?? [];
  if (!unresolved || names.length === 0) return undefined;
  const { provider } = unresolved;
  const message =
    `${user.name} imports ${countOf(names.length, 'llvm:: symbol')} that ${release(provider)} lacks: ` +
    `${someNames(names)}. It was built for another version or configuration of LLVM; build it against this one.`;
  return { user, provider, message };
}

function twoReleases(process: readonly Loaded[]): Mismatch[] {
  return llvmPairs(process)
    .filter(({ exporter, collisions }) => isLibLlvm(exporter) && !collisions?.length)
    .map(({ exporter, provider }) => ({
      user: exporter,
      provider,
      message:
        `Two LLVM versions load in one process: ${release(exporter)} through ${describeChain(exporter)}, and ` +
        `${release(provider)} through ${describeChain(provider)}. Build against the LLVM that ROCm loads, or link ` +
        'LLVM statically and hide its symbols.',
    }));
}
