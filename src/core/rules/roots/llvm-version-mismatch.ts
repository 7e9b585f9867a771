import { isRequired, type LlvmProject, namedLlvm, placeOfChoice } from '../../analysis/llvm/llvm-project';
import { llvmProjectsOf } from '../../analysis/llvm/llvm-runs';
import { llvmBuildsOf } from '../../audit/llvm-builds';
import type { Report } from '../../findings/finding';
import type { Rule } from '../rule';
import { choiceOf, evidenceOf, identityOf, stopsWith } from './llvm-choice';

const VERSION = 'LLVM_PACKAGE_VERSION';

export const llvmVersionMismatch: Rule = {
  id: 'llvm-version-mismatch',
  severity: 'error',
  evidence: 'machine',
  summary: 'A CMake project is given an LLVM of a version that it refuses',
  why: `The rule finds the LLVM as [\`llvm-rtti-mismatch\`](llvm-rtti-mismatch.md) does. It reports a version that
\`find_package(LLVM N)\` refuses, by that LLVM's own LLVMConfigVersion.cmake, and one for which a test of
\`LLVM_PACKAGE_VERSION\` or \`LLVM_VERSION_MAJOR\` ends in \`message(FATAL_ERROR)\`. LLVM accepts only its own major and
minor version, so a request for 22 refuses 22.1.

CMake keeps searching after a refusal. When it finds an LLVM that fits, a refused \`LLVM_DIR\` gets only a note. When
the rest of the search cannot be seen, the finding is a warning.`,
  checkFile: (context) => llvmProjectsOf(context).flatMap(reportsOf),
  checkBuild: (facts) => llvmBuildsOf(facts).flatMap(reportsOf),
};

function reportsOf(project: LlvmProject): Report[] {
  return [stopped(project) ?? refusal(project) ?? []].flat();
}

function stopped(project: LlvmProject): Report | undefined {
  const { run, stop } = project;
  const found = namedLlvm(project);
  if (!found || stop?.about !== 'version') return undefined;
  return {
    at: placeOfChoice(run, found) ?? stop.at,
    severity: run.isCertain ? 'error' : 'warning',
    message: `${choiceOf(found)}, and for that version ${stopsWith(stop)}. Select an LLVM of a version that the project takes.`,
    related: [...evidenceOf(project, found, VERSION), { at: stop.at, message: 'This test of the version fails' }],
    subject: { variable: found.source },
    identity: identityOf(project, found),
  };
}

function refusal(project: LlvmProject): Report | undefined {
  const { run, search, stop } = project;
  const { call, request, found } = search;
  const refused = search.refused.find(
    (each) => each.source !== undefined && (each.source !== 'PATH' || placeOfChoice(run, each)),
  );
  if (!request || !refused || !(isRequired(call) || stop?.about === 'found')) return undefined;
  if (typeof found === 'object' && refused.source !== 'LLVM_DIR') return undefined;
  const outcome =
    typeof found === 'object'
      ? `CMake skips it, and takes ${found.llvm.file}`
      : `CMake stops with "Could not find a configuration file for package"${found === 'unknown' ? ', unless it finds another LLVM' : ''}`;
  const [major, minor] = refused.llvm.version?.split('.') ?? [];
  const advice =
    request.version === major && minor && minor !== '0'
      ? `LLVM compares the minor version too, so ask for ${major}.${minor}.`
      : `Select an LLVM ${request.version}.`;
  return {
    at: placeOfChoice(run, refused) ?? call.at,
    severity: typeof found === 'object' ? 'info' : found === 'none' && run.isCertain ? 'error' : 'warning',
    message: `${choiceOf(refused)}, but find_package asks for ${request.exact ? 'exactly ' : ''}version ${request.version}, which that LLVM does not accept. ${outcome}. ${advice}`,
    related: evidenceOf(project, refused, VERSION),
    subject: { variable: refused.source },
    identity: identityOf(project, refused),
  };
}
