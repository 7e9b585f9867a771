import { basename, dirname, join } from '../../../base/paths';
import { type Argv, splitWords } from '../../command-line/words';
import { findProgram, foldersOf, libraryFolders, newestFirst } from '../../machine/search';
import { setting, spelled, workingRoot } from '../advice';
import { identifyCompiler } from '../clang/compiler';
import { runDriver, startDriver } from '../clang/driver';
import { systemInclude } from '../clang/includes';
import { type Driver, findHipRoot } from '../clang/roots';
import { askHipconfig } from '../hip-paths';
import { anyClang } from '../programs';
import type { Cause, Found } from '../resolution';
import { type Consumer, flagCandidate, type Search, type Candidate } from '../search';
import { runHipcc } from './hipcc';

type Definitions = ReadonlyMap<string, Candidate>;

/** The flags are cmake's own. A clang or hipcc as the C++ compiler, with no CMAKE_HIP_*, means find_package(hip). */
export const cmake: Consumer = {
  name: 'cmake',
  title: 'CMake',
  resolve(search) {
    const definitions = definitionsIn(search);
    const cxx = definitions.get('CMAKE_CXX_COMPILER');
    const usesLanguage = [...definitions.keys()].some((name) => name.startsWith('CMAKE_HIP_'));
    const usesPackage = cxx && /clang|hipcc/.test(basename(cxx.text)) && !usesLanguage;
    const found = usesPackage ? hipPackage(search, definitions, cxx) : hipLanguage(search, definitions);
    return { ...found, installed: findProgram(search.files, search.path(), 'cmake') !== undefined };
  },
};

function definitionsIn(search: Search): Definitions {
  const { flags = [], compiler } = search.request;
  if (flags.includes(undefined)) search.doubt();
  const words = [...(compiler ? [`-DCMAKE_HIP_COMPILER=${compiler}`] : []), ...flags];
  return new Map(
    words.flatMap((word = '', index) => {
      const [, name, text = ''] = /^-D(\w+)(?::\w+)?=(.*)/s.exec(words[index - 1] === '-D' ? `-D${word}` : word) ?? [];
      return name ? [[name, flagCandidate(name, text)]] : [];
    }),
  );
}

/** Follows Kitware/CMake 019f0f8b, Modules/CMakeDetermineHIPCompiler.cmake. */
function hipLanguage(search: Search, definitions: Definitions): Found {
  const defined = definitions.get('CMAKE_HIP_COMPILER');
  const given = defined?.text ? defined : search.variable('compiler', 'HIPCXX');
  const [name = 'clang++', ...own] =
    given?.variable && !search.exists(given.text) ? splitWords(given.text) : [given?.text];
  if (given && name.includes('hipcc')) {
    const message = `CMake's HIP language refuses ${spelled(given)}. Name ROCm's clang++ instead of hipcc.`;
    const llvmBin = search.machine.installs.find((install) => install.llvmBin)?.llvmBin;
    search.fail('compiler', message, { cause: given, path: name, suggestion: llvmBin && join(llvmBin, 'clang++') });
    return { installed: true, libraries: [] };
  }
  const program = given ? namedCompiler(search, given, name) : defaultCompiler(search);
  if (!program) return { installed: true, libraries: [] };
  const compiler = identifyCompiler(search, program.text, program, search.request.compilerFacts);
  const root = languageRoot(startDriver(search, compiler, []), definitions);
  const flags = definitions.get('CMAKE_HIP_FLAGS') ?? search.peek('HIPFLAGS');
  const words = [...own, ...splitWords(flags?.text ?? '')];
  return { ...runDriver(startDriver(search, compiler, ...withHeadersOf(root, words))), root };
}

/** HIP's imported targets name their own headers, ahead of the project's flags. */
function withHeadersOf(root: string | undefined, flags: Argv): [Argv, Map<string, Cause>] {
  const added = systemInclude(root);
  return [[...added, ...flags], new Map(added.map((word) => [word, {}]))];
}

function namedCompiler(search: Search, given: Candidate, name: string): Candidate | undefined {
  const program = search.program(name);
  if (program) return { ...given, text: program.text };
  if (!name.includes('/')) search.doubt();
  search.note('compiler', given, 'rejected', 'is not a program');
  search.fail('compiler', `CMake cannot run ${spelled(given)}, which is not a program on ${search.machine.label}.`, {
    cause: given,
    path: name,
  });
  return undefined;
}

function defaultCompiler(search: Search): Candidate | undefined {
  const hinted = askHipconfig(search)?.clangFolder;
  const folders = [
    ...(hinted ? [hinted] : []),
    ...search.path().map((text) => ({ ...search.peek('PATH'), source: 'PATH', text })),
  ];
  for (const folder of folders) {
    const text = search.executable(`${folder.text}/clang++`);
    if (text) return { ...folder, text };
  }
  if (search.request.env.get('PATH').state !== 'set') search.doubt();
  const likely = anyClang(search)?.text;
  const message = `CMake finds no clang++ through hipconfig or on PATH, so it cannot enable the HIP language. Pass -DCMAKE_HIP_COMPILER=${likely ?? 'PATH'}.`;
  search.fail('compiler', message, { suggestion: likely, remedy: { flag: 'CMAKE_HIP_COMPILER', text: likely } });
  return undefined;
}

function languageRoot(driver: Driver, definitions: Definitions): string | undefined {
  const { search } = driver;
  const defined = definitions.get('CMAKE_HIP_COMPILER_ROCM_ROOT');
  const root = (defined?.text ? defined : undefined) ?? findHipRoot(driver).root ?? askHipconfig(search)?.root;
  const faultOf = (path: string): string | undefined =>
    hasPackage(search, languageFolders(search, path), 'hip-lang') ? undefined : 'has no hip-lang-config.cmake';
  if (!search.first('root', [root], faultOf)) {
    const suggestion = workingRoot(search, root?.text ?? '');
    const fault = root
      ? `takes ${spelled(root)} as the ROCm root, which has no lib/cmake/hip-lang/hip-lang-config.cmake`
      : 'finds no ROCm root';
    const advice = `Set ${root?.variable ?? root?.flag ?? 'ROCM_PATH'} to ${suggestion ?? "a root with HIP's development files"}.`;
    search.fail('root', `CMake's HIP language ${fault}. ${advice}`, {
      cause: root,
      path: root?.text,
      suggestion,
      remedy: setting(root, 'ROCM_PATH', suggestion),
    });
  }
  return root && search.absolute(root.text);
}

/** Older releases look only in lib, and the installed module tells which kind this is. */
function languageFolders(search: Search, root: string): string[] {
  const program = findProgram(search.files, search.path(), 'cmake');
  const [share] = program
    ? newestFirst(search.files, join(search.files.realPath(program) ?? program, '../../share'), 'cmake-')
    : [];
  const module = share && search.text(join(share, 'Modules/CMakeDetermineHIPCompiler.cmake'));
  const folders = libraryFolders(search.absolute(root));
  return module && !module.includes('lib64') ? folders.slice(0, 1) : folders;
}

function hasPackage(search: Search, folders: readonly string[], name: string): boolean {
  return folders.some((lib) => search.exists(join(lib, 'cmake', name, `${name}-config.cmake`)));
}

/** Follows ROCm/rocm-systems 2c69641f, projects/clr/hipamd/hip-config-amd.cmake.in. */
function hipPackage(search: Search, definitions: Definitions, cxx: Candidate): Found {
  const prefix = packagePrefix(search, definitions);
  const variable = search.machine.platform === 'windows' ? 'HIP_PATH' : 'ROCM_PATH';
  const root = search.variable('root', variable, 'counts') ?? definitions.get('ROCM_PATH') ?? prefix;
  if (root) search.choose('root', root, "hip-config's root");
  const program = namedCompiler(search, cxx, cxx.text);
  if (!program) return { installed: true, libraries: [] };
  const flags = splitWords((definitions.get('CMAKE_CXX_FLAGS') ?? search.peek('CXXFLAGS'))?.text ?? '');
  const [words, causes] = withHeadersOf(prefix?.text, flags);
  const found = program.text.includes('hipcc')
    ? runHipcc(search, program.text, words)
    : runDriver(startDriver(search, identifyCompiler(search, program.text, program), words, causes));
  return { ...found, root: root && search.absolute(root.text) };
}

function packagePrefix(search: Search, definitions: Definitions): Candidate | undefined {
  const listed = ['hip_ROOT', 'CMAKE_PREFIX_PATH'].flatMap((name) => {
    return (definitions.get(name)?.text.split(';') ?? []).map((text) => flagCandidate(name, text));
  });
  const direct = foldersOf(definitions.get('hip_DIR')?.text).map((folder) =>
    flagCandidate('hip_DIR', folder.replace(/\/lib[^/]*(?:\/[^/]+)?\/cmake\/hip$/, '')),
  );
  const system = [...search.path().map(dirname), '/usr/local', '/usr'];
  const prefix = [
    ...direct,
    ...listed,
    ...search.folders('CMAKE_PREFIX_PATH'),
    ...system.map((text) => ({ source: 'a system prefix', text })),
  ].find(({ text }) => hasPackage(search, libraryFolders(text), 'hip'));
  if (prefix) return search.choose('headers', prefix, 'has hip-config.cmake');
  search.doubt(); // The project may add prefixes of its own.
  const suggestion = workingRoot(search, '');
  search.fail(
    'root',
    `find_package(hip) finds no hip-config.cmake. Add ${suggestion ?? 'the ROCm root'} to CMAKE_PREFIX_PATH.`,
    {
      suggestion,
      remedy: { variable: 'CMAKE_PREFIX_PATH', text: suggestion },
    },
  );
  return undefined;
}
