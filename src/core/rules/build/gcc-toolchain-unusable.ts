import { installedPackages } from '../../analysis/hip-builds/image-packages';
import { compilesOf } from '../../analysis/compiles';
import type { RuleContext } from '../../analysis/context';
import { rocmClangRuns } from '../../analysis/hip-builds/clang-runs';
import { mentions } from '../../analysis/mentions';
import { precedes } from '../../analysis/scopes';
import type { Facts } from '../../config/facts/facts';
import { HOLE } from '../../config/facts/value';
import type { Report } from '../../findings/finding';
import { distributionOfImage } from '../../knowledge/base-images';
import { missingCxxHeaders } from '../../machine/cxx-headers';
import type { Rule } from '../rule';

const FLAG = /--gcc-(?:toolchain|install-dir)=[^\s;"']+/g;
const VERSION_FOLDER = /^(.*)\/lib(?:64)?\/gcc\/[^/]+\/[^/]+\/?$/;
const BIN_FOLDER = /^(.*)\/bin(?:\/(?:gcc|g\+\+)[\d-]*)?\/?$/;
const BUILDS_HIP = /hipcc|amdclang|HIPCXX|(?:GPU_TARGETS|HIP_ARCHITECTURES|PYTORCH_ROCM_ARCH)=/;
const MAY_CHOOSE_GCC =
  /--gcc-|--sysroot|stdlib=libc|-nostdinc|CPLUS_INCLUDE_PATH|include\/c\+\+|conda|toolset-|^(?:module|ml|spack) /m;

export const gccToolchainUnusable: Rule = {
  id: 'gcc-toolchain-unusable',
  severity: 'warning',
  evidence: 'text',
  summary: 'Clang uses a GCC that has no C++ headers',
  why: `hipcc and ROCm's clang take the C++ library from GCC: the newest under \`/usr/lib/gcc\`, or the one that a flag names. Without its headers, every HIP compile stops with "'cmath' file not found".

\`--gcc-toolchain\` takes the prefix that holds \`lib/gcc\`, and \`--gcc-install-dir\` the folder of one version inside it. The packages \`gcc-N\` and \`gfortran-N\` make such a folder, and do not bring the C++ headers. With a machine, the rule looks at the folders that it has.`,
  example: {
    file: 'build.sh',
    bad: 'hipcc --gcc-toolchain=/opt/gcc/12.2.0/bin -c trace.hip',
    good: 'hipcc --gcc-toolchain=/opt/gcc/12.2.0 -c trace.hip',
  },
  *checkFile(context) {
    const { facts } = context;
    yield* machineLacksHeaders(context);
    yield* wrongFolders(facts);
    yield* newestLacksHeaders(facts);
  },
};

function* wrongFolders(facts: Facts): Iterable<Report> {
  const values = [
    ...facts.assignments.map(({ value }) => value),
    ...compilesOf(facts).flatMap(({ words }) => words.map(({ value }) => value)),
    ...facts.flagLists.flatMap(({ words }) => words.map(({ value }) => value)),
  ];
  for (const { text, at } of values
    .filter((value) => value.text.includes('--gcc-'))
    .flatMap((value) => value.matches(FLAG))) {
    const [flag = '', path = ''] = text.split('=');
    const prefix = (VERSION_FOLDER.exec(path) ?? BIN_FOLDER.exec(path))?.[1];
    const subject = { flag: `${flag}=` };
    if (flag === '--gcc-toolchain' && prefix !== undefined) {
      const message = `Clang looks for lib/gcc under --gcc-toolchain, finds none here, and so has no C++ headers. Write --gcc-toolchain=${prefix || '/usr'}.`;
      yield { at, message, subject };
    } else if (flag === '--gcc-install-dir' && !path.includes(HOLE) && (path === '/usr' || BIN_FOLDER.test(path))) {
      const message = `Clang stops: --gcc-install-dir takes the folder of one version, such as ${prefix || '/usr'}/lib/gcc/x86_64-linux-gnu/12. For a prefix, write --gcc-toolchain.`;
      yield { at, message, subject };
    }
  }
}

function* newestLacksHeaders(facts: Facts): Iterable<Report> {
  const packages = installedPackages(facts);
  const versioned = packages.flatMap((word) => {
    const version = /^(?:gcc|gfortran|g\+\+|libstdc\+\+|libgcc)-(\d+)(?:-dev|-multilib)?(?:=.*)?$/.exec(
      word.value.text,
    )?.[1];
    return version ? { ...word, version: Number(version) } : [];
  });
  const [newest] = versioned.toSorted((a, b) => b.version - a.version);
  const distribution = newest && distributionOfImage(newest.scope.site.image?.name.text);
  if (!newest || !distribution?.gcc || newest.version <= Number(distribution.gcc) || newest.scope.uncertain) return;
  if (packages.some(({ value }) => value.known === undefined)) return;
  if (mentions(facts, new RegExp(String.raw`\+\+-${newest.version}|--gcc-(?:toolchain|install-dir)|stdlib=libc`)))
    return;
  const builds = [
    ...facts.commands.filter(
      ({ name, words }) => !/^apt/.test(name ?? '') && words.some(({ value }) => BUILDS_HIP.test(value.text)),
    ),
    ...facts.assignments.filter(({ name, value }) => BUILDS_HIP.test(`${name}=${value.text}`)),
  ];
  if (!builds.some(({ scope }) => precedes(newest.scope, scope) && scope.site.image === newest.scope.site.image))
    return;
  yield {
    at: newest.value.at,
    message: `This makes GCC ${newest.version} the newest, so ROCm's clang uses it, but its C++ headers are not installed: HIP compiles stop with "'cmath' file not found". Install libstdc++-${newest.version}-dev too, unless the image has it.`,
  };
}

/** One finding for a file, since one package mends all of its builds. */
function* machineLacksHeaders(context: RuleContext): Iterable<Report> {
  const { facts } = context;
  const isBound = facts.commands.some(({ scope }) => context.machineFor(scope));
  if (!isBound || mentions(facts, MAY_CHOOSE_GCC)) return;
  for (const { at, scope } of rocmClangRuns(context)) {
    const machine = context.machineFor(scope);
    if (!machine) continue;
    const missing = missingCxxHeaders(machine);
    if (missing && !mentions(facts, new RegExp(String.raw`\+\+-(?:${missing.major}|devel|${HOLE})|gcc-c\+\+`)))
      yield { at, message: missing.message };
    return;
  }
}
