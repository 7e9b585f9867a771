import { derived } from '../../config/derived/derived';
import type { TargetList } from '../../config/derived/target-lists';
import type { CMakeCall } from '../../config/model/facts';
import type { RuleContext } from '../rule';

interface CMakeProject {
  /** The call that turns on CMake's HIP language. */
  readonly hipLanguage?: CMakeCall;
  readonly hipPackage?: CMakeCall;
  /** Whether no other CMake code, which could read any variable, takes part. */
  readonly closed: boolean;
}

const PLAIN_PACKAGES = /^(?:hip|HIP|Threads|OpenMP|MPI|Python3?|PkgConfig|GTest|Git|Boost|Doxygen)$/;
const PLAIN_MODULES = /^(?:GNUInstallDirs|CTest|CPack|Check\w+|CMake\w+|GoogleTest)$/;

const first = ({ words }: CMakeCall): string => words[0]?.value.text ?? '';

export const cmakeProjectOf = derived(({ cmakeCalls }): CMakeProject => ({
  hipLanguage: cmakeCalls.find(
    ({ name, words }) =>
      /^(?:project|enable_language)$/.test(name) &&
      words.slice(name === 'project' ? 1 : 0).some(({ value }) => value.text === 'HIP'),
  ),
  hipPackage: cmakeCalls.find((call) => call.name === 'find_package' && first(call).toLowerCase() === 'hip'),
  closed: cmakeCalls.every(
    (call) =>
      !/^(?:add_subdirectory|fetchcontent_\w+|externalproject_add|configure_file|cmake_language|rocm_\w+)$/.test(
        call.name,
      ) &&
      (call.name !== 'find_package' || PLAIN_PACKAGES.test(first(call))) &&
      (call.name !== 'include' || PLAIN_MODULES.test(first(call))),
  ),
}));

/** Whether the project's own CMake code takes this list apart, so that the syntax of ROCm's readers need not hold. */
export function isReworked({ facts, textOf }: RuleContext, { assignment, name }: TargetList): boolean {
  if (assignment?.namespace !== 'cmake') return false;
  const listFile = facts.cmakeRuns.find(({ variables }) => variables.get(name) === assignment)?.listFile ?? facts.file;
  const splits = new RegExp(`(?:string\\s*\\([^)]*REPLACE|separate_arguments)[^)]*\\b${name}\\b`, 'i').test(
    textOf(listFile) ?? '',
  );
  const isOwnList = facts.cmakeCalls.length > 0 && name.endsWith('_TARGETS') && !cmakeProjectOf(facts).hipPackage;
  return splits || (isOwnList && assignment.uses.has('referenced'));
}
