import { type Argv, splitWords } from '../../command-line/words';
import { DEFAULT_ROOT } from '../../machine/installs';
import { findProgram } from '../../machine/search';
import { spelled, workingRoot } from '../advice';
import { identifyCompiler } from '../clang/compiler';
import { runDriver, startDriver } from '../clang/driver';
import { hipPaths } from '../hip-paths';
import { systemInclude } from '../clang/includes';
import type { Cause, Found } from '../resolution';
import type { Consumer, Search, Candidate } from '../search';

export const hipcc: Consumer = {
  name: 'hipcc',
  title: 'hipcc',
  resolve(search) {
    const { compiler: name = 'hipcc', flags = [] } = search.request;
    const program = search.program(name);
    if (program) search.choose('compiler', program);
    else {
      search.doubt();
      search.note('compiler', { source: name, text: '' }, 'assumed', `not found; assumed to be in ${DEFAULT_ROOT}/bin`);
    }
    return {
      ...runHipcc(search, program?.text ?? `${DEFAULT_ROOT}/bin/hipcc`, flags),
      installed: program !== undefined,
    };
  },
};

export function runHipcc(search: Search, program: string, flags: Argv): Found {
  const { root, clangFolder, clangNames, isPerl, added, headersOf } = hipPaths(search, program, flags);
  checkPlatform(search, clangFolder, isPerl);
  const found = { installed: true, program, root: search.absolute(root.text) };
  const candidates = clangNames.map((name) => ({ ...clangFolder, text: `${clangFolder.text}/${name}` }));
  const clang = candidates.flatMap((candidate) => {
    const text = search.executable(candidate.text);
    return text === undefined ? [] : { ...candidate, text };
  })[0];
  if (!clang) {
    reportNoClang(search, root, candidates[0] ?? clangFolder);
    return { ...found, libraries: [] };
  }
  const appended = splitWords(search.variable('compiler', 'HIPCC_COMPILE_FLAGS_APPEND')?.text ?? '');
  const causes = new Map<string, Cause>(added.map(({ flag, value }) => [`${flag}=${value.text}`, value]));
  for (const word of systemInclude(headersOf?.text)) causes.set(word, headersOf ?? {});
  const own = flags.map((word) => word?.replace(/^--amdgpu-target=/, '--offload-arch='));
  const words = [...causes.keys(), ...(isPerl ? [...appended, ...own] : [...own, ...appended])];
  return { ...runDriver(startDriver(search, identifyCompiler(search, clang.text, clang), words, causes)), ...found };
}

function checkPlatform(search: Search, clangFolder: Candidate, isPerl: boolean): void {
  const platform = search.variable('compiler', 'HIP_PLATFORM', isPerl ? 'counts' : 'unset');
  if (!platform) return checkDetectedPlatform(search, clangFolder, isPerl);
  if (platform.text === 'amd' || platform.text === 'hcc') return;
  const effect = /^(?:nvidia|nvcc)$/.test(platform.text)
    ? 'makes hipcc run nvcc'
    : 'is not a platform that hipcc knows';
  search.fail('compiler', `${spelled(platform)} ${effect}. Write amd to build for an AMD GPU.`, {
    cause: platform,
    suggestion: 'amd',
  });
}

/** It looks for a plain clang++, which Debian's numbered packages lack. The verdict stays that for an AMD build. */
function checkDetectedPlatform(search: Search, clangFolder: Candidate, isPerl: boolean): void {
  const onPath = (name: string): string | undefined => findProgram(search.files, search.path(), name);
  if (search.executable(`${clangFolder.text}/clang++`) ?? (isPerl && onPath('clang++'))) return;
  const cuda = search.peek('CUDA_PATH')?.text ?? '/usr/local/cuda';
  const nvcc = search.aside(() => search.executable(`${cuda}/bin/nvcc`)) ?? onPath('nvcc');
  if (nvcc === undefined) return;
  const message = `hipcc finds no ${clangFolder.text}/clang++ and does find ${nvcc}, so it builds for NVIDIA. Set HIP_PLATFORM=amd.`;
  search.warn('compiler', message, { path: nvcc, remedy: { variable: 'HIP_PLATFORM', text: 'amd' } });
}

function reportNoClang(search: Search, root: Candidate, clang: Candidate): void {
  search.note('compiler', clang, 'rejected', 'is not a program');
  const byRoot = clang.source === root.source;
  const name = clang.variable ?? clang.flag;
  const suggestion = byRoot ? workingRoot(search, root.text) : search.machine.installs.find((i) => i.llvmBin)?.llvmBin;
  const advice =
    name && suggestion
      ? `Set ${name} to ${suggestion}.`
      : "Install ROCm's clang, or name its folder in HIP_CLANG_PATH.";
  const message = `${name ? `Because of ${name}, hipcc` : 'hipcc'} runs ${clang.text}, which does not exist. ${advice}`;
  search.fail(byRoot && !search.exists(root.text) ? 'root' : 'compiler', message, {
    cause: clang,
    path: clang.text,
    suggestion,
  });
}
