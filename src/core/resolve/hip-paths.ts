import { dirname, join } from '../../base/paths';
import { compareVersions } from '../../base/versions';
import type { Argv } from '../command-line/words';
import { BITCODE, DEFAULT_ROOT, installAt } from '../machine/installs';
import { findProgram } from '../machine/search';
import { flagCandidate, Search, type Candidate, under } from './search';
import { realProgram } from '../machine/launchers';

/** What hipcc works out before it starts clang. hipconfig works out the same. */
interface HipPaths {
  readonly root: Candidate;
  readonly clangFolder: Candidate;
  readonly clangNames: readonly string[];
  /** The Perl hipcc puts HIPCC_COMPILE_FLAGS_APPEND before the command's own flags, and the later one after. */
  readonly isPerl: boolean;
  /** The flags that it adds, each with what decided its value. */
  readonly added: readonly { readonly flag: string; readonly value: Candidate }[];
  /** The HIP root whose include folder it passes with -isystem. */
  readonly headersOf?: Candidate;
}

/** What the hipconfig on PATH would print, with no trace of how it got there. */
export function askHipconfig(search: Search): Pick<HipPaths, 'root' | 'clangFolder'> | undefined {
  const program = findProgram(search.files, search.path(), 'hipconfig');
  if (program === undefined) return undefined;
  const inner = new Search(search.request, search.target);
  const { root, clangFolder } = hipPaths(inner, program);
  if (!inner.certain) search.doubt();
  return {
    root: { ...root, source: 'hipconfig --rocmpath' },
    clangFolder: { ...clangFolder, source: 'hipconfig --hipclangpath' },
  };
}

export function hipPaths(search: Search, program: string, flags: Argv = []): HipPaths {
  const bin = dirname(realProgram(search.files, program));
  const own = { source: "the parent of hipcc's folder", text: dirname(bin) };
  const version = installAt(search.files, own.text)?.version;
  const isPerl = compareVersions(version ?? '5', '6') < 0 && search.exists(join(bin, 'hipvars.pm'));
  if (isPerl) return perlPaths(search, own, search.text(join(bin, 'hipcc.pl')) ?? '');
  // Earlier revisions of the C++ hipcc name HIP's headers themselves. We take ROCm 6.3 to be the first that does not.
  const headersOf = version && compareVersions(version, '6.3') < 0 ? (search.peek('HIP_PATH') ?? own) : undefined;
  return { ...currentPaths(search, own, flags), added: passedOn(search, version), headersOf };
}

/** Earlier revisions of the C++ hipcc pass DEVICE_LIB_PATH on. We take ROCm 7 to be the first that does not. */
function passedOn(search: Search, version = '7'): HipPaths['added'] {
  const value = search.peek('DEVICE_LIB_PATH');
  if (!value?.text || compareVersions(version, '7') >= 0) return [];
  search.doubt();
  search.note('libraries', value, 'assumed', `the hipcc of ROCm ${version} is assumed to pass it on`);
  return [{ flag: '--hip-device-lib-path', value }];
}

/** Follows ROCm/llvm-project 3142a716, amd/hipcc/src. */
function currentPaths(search: Search, own: Candidate, flags: Argv): Omit<HipPaths, 'added'> {
  const option = (flag: string): Candidate | undefined => {
    const text = flags.findLast((word) => word?.startsWith(`${flag}=`))?.slice(flag.length + 1);
    return text ? flagCandidate(flag, text) : undefined;
  };
  const root =
    option('--rocm-path') ??
    search.variable('root', 'ROCM_PATH') ??
    option('--hip-path') ??
    search.variable('root', 'HIP_PATH') ??
    own;
  search.choose('root', root);
  const underRoot = ['lib/llvm/bin', 'llvm/bin', ...(search.machine.platform === 'windows' ? ['bin'] : [])];
  const builtIn = installAt(search.files, own.text)?.llvmBin ?? join(own.text, 'bin');
  const clangFolder = search.variable('compiler', 'HIP_CLANG_PATH') ??
    underRoot.map((name) => under(root, name)).find(({ text }) => search.exists(text)) ?? {
      source: "hipcc's built-in default, assumed to be in its own install",
      text: builtIn,
    };
  return { root, clangFolder, clangNames: ['clang++', 'clang'], isPerl: false };
}

/** Follows hipvars.pm and hipcc.pl of HIP 5.2.3, where an empty variable counts as set. */
function perlPaths(search: Search, own: Candidate, script: string): HipPaths {
  const hip = search.variable('root', 'HIP_PATH', 'counts') ?? own;
  const given = search.variable('root', 'ROCM_PATH', 'counts');
  const root = search.choose('root', given ?? perlRoot(search, hip));
  const inside = (setting: Candidate, name: string): Candidate => ({
    ...setting,
    text: `${setting.text}/${name}`,
    derived: true,
  });
  const existing = (...settings: Candidate[]): Candidate | undefined =>
    settings.find(({ text }) => search.exists(text));
  const rocclr = search.peek('HIP_ROCCLR_HOME') ?? hip;
  const clangFolder = search.exists(`${rocclr.text}/bin/clang`)
    ? inside(rocclr, 'bin')
    : (search.variable('compiler', 'HIP_CLANG_PATH', 'counts') ??
      existing(inside(root, 'llvm/bin')) ??
      inside(root, 'bin'));
  // Debian's copy runs a numbered clang, searches every folder of lib and names the root.
  const debianSuffix = /\/clang\+\+(-\d+)"/.exec(script)?.[1];
  const inLib = debianSuffix ? search.names(`${root.text}/lib`).sort() : [];
  const multiarch = inLib.map((name) => inside(root, `lib/${name}/${BITCODE}`));
  const bitcode =
    search.variable('libraries', 'DEVICE_LIB_PATH', 'counts') ??
    existing(inside(rocclr, 'lib/bitcode'), inside(root, BITCODE), ...multiarch) ??
    inside(root, 'lib');
  const added = [
    ...(debianSuffix && !given ? [{ flag: '--rocm-path', value: root }] : []),
    ...(bitcode.text === `${root.text}/${BITCODE}` ? [] : [{ flag: '--hip-device-lib-path', value: bitcode }]),
  ];
  return {
    root,
    clangFolder,
    clangNames: ['clang++', 'clang'].map((name) => name + (debianSuffix ?? '')),
    isPerl: true,
    added,
    headersOf: rocclr,
  };
}

function perlRoot(search: Search, hip: Candidate): Candidate {
  if (hip.text === '/usr') return hip;
  if (search.exists(`${hip.text}/../bin/rocm_agent_enumerator`))
    return { ...hip, text: dirname(hip.text), derived: true };
  return search.exists(`${hip.text}/bin/rocm_agent_enumerator`)
    ? hip
    : { source: 'the default ROCm folder', text: DEFAULT_ROOT };
}
