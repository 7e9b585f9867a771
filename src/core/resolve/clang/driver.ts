import { dirname } from '../../../base/paths';
import type { Argv } from '../../command-line/words';
import { findProgram, splitPathList } from '../../machine/search';
import { SPIRV_TARGET } from '../../targets/target-id';
import type { Cause, Found } from '../resolution';
import { append, flagCandidate, type Search, type Candidate } from '../search';
import { checkFlags, checkProcessor, validTarget } from './checks';
import { type Compiler, resourceDirOf } from './compiler';
import { checkHeaders } from './headers';
import { deviceLibraries } from './libraries';
import { Options, readOptions } from './options';
import type { Driver } from './roots';

/** `causes` tells, for each word that a wrapper added, what decided it. */
export function startDriver(
  search: Search,
  compiler: Compiler,
  flags: Argv,
  causes = new Map<string, Cause>(),
): Driver {
  const all = readOptions(search, compiler, flags).causedBy(causes);
  const options = all.unscoped;
  const dropsDeviceOptions =
    compiler.major === 22 && compiler.vendor !== 'amd' && all.toggle('-fgpu-sanitize') === false;
  const device = dropsDeviceOptions ? new Options([]) : all;
  return { search, compiler: relocated(search, compiler, options), options, device, dropsDeviceOptions };
}

/** With -no-canonical-prefixes, clang lives where its link is. */
function relocated(search: Search, compiler: Compiler, options: Options): Compiler {
  const last = options.options.findLast(({ text }) => /^-(?:no-)?canonical-prefixes$/.test(text));
  if (last?.text !== '-no-canonical-prefixes' || compiler.path === undefined) return compiler;
  const folder = dirname(compiler.path);
  return {
    ...compiler,
    folder,
    realFolder: compiler.folder,
    resourceDir: resourceDirOf(search.files, folder, compiler.major),
  };
}

/** A HIP device compile. Follows llvm-project's clang/lib/Driver/ToolChains/AMDGPU.cpp and HIPAMD.cpp. */
export function runDriver(driver: Driver): Found {
  const { search, compiler } = driver;
  const found = { installed: compiler.path !== undefined, program: compiler.path };
  const target = validTarget(search);
  if (!target) return { ...found, libraries: [] };
  checkFlags(driver, target);
  search.aside(() => {
    if (compiler.majorIsAssumed) search.doubt();
    // ROCm's clang is ahead of its LLVM release, so there the ISA file alone decides.
    if (compiler.vendor !== 'amd') checkProcessor(search, compiler.name, compiler.major);
  });
  const { libraries, root } = deviceLibraries(driver, target);
  const linker = target.processor === SPIRV_TARGET ? undefined : search.aside(() => findLinker(driver));
  const headers = search.aside(() => checkHeaders(driver, root));
  if (compiler.majorIsAssumed) search.doubt();
  const llvmMajor = compiler.majorIsAssumed ? undefined : compiler.major;
  return { ...found, llvmMajor, root: root && search.absolute(root.text), linker, libraries, headers };
}

function findLinker(driver: Driver): string | undefined {
  const { search, compiler } = driver;
  const beside =
    compiler.folder === undefined ? [] : [{ source: 'beside clang', text: append(compiler.folder, 'lld') }];
  const onPath = findProgram(search.files, search.path(), 'lld');
  const candidates = [...prefixedLinkers(driver), ...beside, onPath ? { source: 'PATH', text: onPath } : undefined];
  const linker = search.first('linker', candidates, (path) =>
    search.executable(path) ? undefined : 'is not a program',
  );
  if (linker) return search.executable(linker.text);
  // ld.lld is a link to lld in every layout, so it vouches for a tree of which we see only a part.
  const names = ['ld.lld', `ld.lld-${compiler.major}`];
  const link = names.map((name) => findProgram(search.files, [compiler.folder ?? []].flat(), name)).find(Boolean);
  if (link) search.note('linker', { source: 'beside clang', text: link }, 'assumed', 'assumed to be a link to lld');
  else if (compiler.resourceDir && search.exists(compiler.resourceDir)) {
    const message = `There is no lld beside ${compiler.name} or on PATH, so device code cannot be linked. Install lld ${compiler.major}.`;
    search.warn('linker', message, { path: beside[0]?.text });
  }
  return link;
}

/** A -B value that is no folder is the start of the program's name. */
function prefixedLinkers({ search, options }: Driver): Candidate[] {
  const flags = options.options.flatMap(({ text, nextWord }) => {
    const [, flag, value] = /^(-B|--prefix)(?:[ =]|$|(?<=B))(.*)/s.exec(text) ?? [];
    return flag ? flagCandidate(flag, value || (nextWord ?? '')) : [];
  });
  const variable = search.peek('COMPILER_PATH');
  const listed = variable?.text ? splitPathList(variable.text).map((text) => ({ ...variable, text })) : [];
  return [...flags, ...listed].map((prefix) => ({
    ...prefix,
    text: search.kind(prefix.text) === 'directory' ? append(prefix.text, 'lld') : `${prefix.text}lld`,
  }));
}
