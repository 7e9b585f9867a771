import type { Argv } from '../../commands/compile';
import { DEFAULT_ROOT } from '../../machine/installs';
import { spelled, workingRoot } from '../advice';
import { identifyCompiler } from '../clang/compiler';
import { runDriver, startDriver } from '../clang/driver';
import { hipPaths } from '../hip-paths';
import type { Cause, Found } from '../resolution';
import type { Consumer, Search, Setting } from '../search';
import { splitWords } from '../words';

export const hipcc: Consumer = {
  name: 'hipcc',
  title: 'hipcc',
  resolve(search) {
    const { compiler: name = 'hipcc', flags = [] } = search.request;
    const program = search.program(name);
    if (program) search.choose('compiler', program);
    else {
      search.doubt();
      search.note('compiler', { source: name, text: '' }, 'assumed', `not found; taken to be in ${DEFAULT_ROOT}/bin`);
    }
    return {
      ...runHipcc(search, program?.text ?? `${DEFAULT_ROOT}/bin/hipcc`, flags),
      installed: program !== undefined,
    };
  },
};

export function runHipcc(search: Search, program: string, flags: Argv): Found {
  checkPlatform(search);
  const { root, clangFolder, clangNames, added } = hipPaths(search, program, flags);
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
  const words = [...added.map(({ flag, value }) => `${flag}=${value.text}`), ...appended, ...flags];
  const driver = startDriver(search, identifyCompiler(search, clang.text, clang), words);
  const causes = new Map<string, Cause>(added.map(({ flag, value }) => [`${flag}=${value.text}`, value]));
  return { ...runDriver({ ...driver, options: driver.options.causedBy(causes) }), ...found };
}

function checkPlatform(search: Search): void {
  const platform = search.variable('compiler', 'HIP_PLATFORM');
  if (!platform || platform.text === 'amd' || platform.text === 'hcc') return;
  const effect = /^(?:nvidia|nvcc)$/.test(platform.text) ? 'makes hipcc run nvcc' : 'is no platform that hipcc knows';
  search.fail('compiler', `${spelled(platform)} ${effect}. Write amd to build for an AMD GPU.`, {
    cause: platform,
    suggestion: 'amd',
  });
}

function reportNoClang(search: Search, root: Setting, clang: Setting): void {
  search.note('compiler', clang, 'rejected', 'is no program');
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
