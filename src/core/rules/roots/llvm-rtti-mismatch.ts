import { isInside } from '../../../base/paths';
import { compilesNeedingRtti, type RttiCompile } from '../../analysis/llvm/direct-compiles';
import { type LlvmProject, namedLlvm, placeOfChoice } from '../../analysis/llvm/llvm-project';
import { llvmProjectsOf } from '../../analysis/llvm/llvm-runs';
import { targetNeedingRtti } from '../../analysis/llvm/rtti-needs';
import type { AuditFacts } from '../../audit/facts';
import { llvmBuildsOf } from '../../audit/llvm-builds';
import { isTypeinfo, unresolvedImports } from '../../audit/loader/llvm-copies';
import { typeinfoLeftOut } from '../../audit/loader/own-typeinfo';
import { pathOf, placeOfLlvmLink, processesOf, relatedChain } from '../../audit/loader/processes';
import { someSymbols } from '../../audit/wording';
import { CMAKE_CACHE } from '../../build/read-build';
import type { Report } from '../../findings/finding';
import type { Rule } from '../rule';
import { choiceOf, evidenceOf, identityOf, stopsWith } from './llvm-choice';

const SYMBOLS_SHOWN = 3;
const OTHER_LLVM = 'an LLVM built with LLVM_ENABLE_RTTI=ON';

export const llvmRttiMismatch: Rule = {
  id: 'llvm-rtti-mismatch',
  severity: 'error',
  evidence: 'machine',
  summary: 'Code built with RTTI uses an LLVM that was built without it',
  why: `LLVM is built with \`-fno-rtti\` unless \`LLVM_ENABLE_RTTI\` is on; distributions turn it on, and most other builds
do not. A class that derives from one of LLVM's, compiled with RTTI, refers to the base's typeinfo. If that LLVM
has none, a library links but does not load: "undefined symbol: _ZTIN4llvm…".

Before a build, the rule reads the LLVMConfig.cmake that \`find_package\` finds from a script, a preset, a toolchain file, a \`cmake -C\` file, a build's
cache or the project's own CMake code: through \`LLVM_DIR\`, \`LLVM_ROOT\`, \`CMAKE_PREFIX_PATH\`, \`HINTS\`, \`PATHS\`, or
the folder of MLIR or Clang. \`$(llvm-config --cmakedir)\` is worked out from where that program lies. It reports a target that is compiled with RTTI, by \`-frtti\` or by default, and whose
sources derive from one of LLVM's polymorphic classes or use \`cl::opt\`, \`llvm::format\` or \`llvm::formatv\`. Where they do neither, \`-frtti\` gets only a note. A project that follows \`LLVM_ENABLE_RTTI\`, itself or through
\`llvm_update_compile_flags\` or \`add_llvm_library\`, is correct. The finding is a warning where options that cannot be
seen may choose another LLVM.

A script or Makefile that runs the compiler itself is checked against the LLVM whose \`include\` folder it names.

In a binary, it reports typeinfo that neither the loaded LLVM nor the one linked into it defines. It is quiet for a
plugin that links no LLVM, and while one of LLVM's libraries cannot be found or read.`,
  checkFile: (context) => [
    ...llvmProjectsOf(context).flatMap((project) => inProject(project) ?? []),
    ...compilesNeedingRtti(context).map(inCompile),
  ],
  *checkBuild(facts) {
    const explained = new Set<string | undefined>();
    for (const project of llvmBuildsOf(facts)) {
      const report = inProject(project);
      if (report?.severity === 'error') explained.add(project.run.buildFolder);
      if (report) yield report;
    }
    yield* inBinaries(facts, explained);
  },
};

function inProject(project: LlvmProject): Report | undefined {
  const { run, stop, search } = project;
  const found = namedLlvm(project);
  if (found?.llvm.hasRtti !== false) return undefined;
  const choice = placeOfChoice(run, found);
  const fault = `${choiceOf(found)}, which was built without RTTI`;
  const evidence = evidenceOf(project, found, 'LLVM_ENABLE_RTTI');
  const common = {
    severity: run.isCertain ? 'error' : 'warning',
    subject: { variable: found.source },
    identity: identityOf(project, found),
  } as const;
  if (stop?.about === 'rtti') {
    const related = [...evidence, { at: stop.at, message: 'This test fails' }];
    return {
      ...common,
      at: choice ?? stop.at,
      message: `${fault}, so ${stopsWith(stop)}. Select ${OTHER_LLVM}.`,
      related,
    };
  }
  const target = targetNeedingRtti(project);
  if (!target) return undefined;
  const { name, setting, use } = target;
  const compiled = `${name} is compiled with ${setting ? setting.name : "RTTI, the compiler's default"}`;
  const effect = use
    ? `, and ${use.what}, so it fails to link or load with an undefined "typeinfo for ${use.base}"`
    : ", so it will fail to link or load once it derives from one of LLVM's polymorphic classes";
  const cure = setting && setting.name !== '-frtti' ? `leave ${setting.name} off` : `compile ${name} with -fno-rtti`;
  return {
    ...common,
    ...(!use && { severity: 'info' }),
    at: choice ?? (setting && !setting.at.file.endsWith(CMAKE_CACHE) ? setting.at : search.call.at),
    message: `${fault}. But ${compiled}${effect}. Select ${OTHER_LLVM}, or ${cure}.`,
    related: [
      ...evidence,
      ...(setting ? [{ at: setting.at, message: `${setting.name} is set here` }] : []),
      ...(use ? [{ at: use.at, message: use.what }] : []),
    ],
  };
}

function inCompile({ at, llvm, source, use }: RttiCompile): Report {
  return {
    at,
    message:
      `${choiceOf({ source: 'This include folder', llvm })}, which was built without RTTI. But ${source} is compiled with RTTI, and ` +
      `${use.what}, so it fails to link or load with an undefined "typeinfo for ${use.base}". Select ${OTHER_LLVM}, or add -fno-rtti.`,
    related: [
      { at: llvm.lineOf('LLVM_ENABLE_RTTI'), message: 'This LLVM has no RTTI' },
      { at: use.at, message: use.what },
    ],
  };
}

/** Leaves out what the builds in the `explained` folders made, since their configuration has the line to change. */
function* inBinaries({ binaries }: AuditFacts, explained: ReadonlySet<string | undefined>): Generator<Report> {
  const seen = new Set<string>();
  for (const { binary, libraries } of processesOf(binaries)) {
    for (const user of libraries) {
      if (seen.has(pathOf(user))) continue;
      const unresolved = unresolvedImports(user, libraries);
      const names = unresolved?.names.filter(isTypeinfo) ?? typeinfoLeftOut(user, libraries);
      if (names.length === 0) continue;
      seen.add(pathOf(user));
      if (binary.build && explained.has(binary.build.folder) && isInside(binary.build.folder, pathOf(user))) continue;
      const llvm = unresolved ? pathOf(unresolved.provider) : 'the LLVM that is linked into it';
      yield {
        at: placeOfLlvmLink(binary, libraries[0]),
        message:
          `${user.name} was compiled with RTTI and needs ${someSymbols(names, SYMBOLS_SHOWN)}, which ` +
          `${llvm} lacks, so it fails to load with "undefined symbol". Compile it with -fno-rtti, or use ${OTHER_LLVM}.`,
        related: unresolved
          ? relatedChain(unresolved.provider)
          : [{ at: { file: pathOf(user) }, message: "It holds LLVM's code, and imports the typeinfo." }],
      };
    }
  }
}
