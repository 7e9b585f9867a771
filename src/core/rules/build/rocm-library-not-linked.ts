import type { RuleContext } from '../../analysis/context';
import { hipfortCalls } from '../../analysis/hip-builds/fortran-calls';
import { hipBuildOf } from '../../analysis/hip-builds/hip-build';
import { assuming, flagOf, isCompiledAsHip, type Link } from '../../analysis/hip-builds/model';
import { hipSourceOf } from '../../analysis/hip-builds/sources';
import type { Report } from '../../findings/finding';
import type { LinkedLibrary } from '../../knowledge/schemas/hip-build';
import { HIP_RUNTIME, LINKED_LIBRARIES } from '../../knowledge/tables/hip-builds';
import type { Rule } from '../rule';

const MAY_SUPPLY = /unresolved-symbols|gc-sections|^-flto|^-Wl,@/;

export const rocmLibraryNotLinked: Rule = {
  id: 'rocm-library-not-linked',
  severity: 'warning',
  evidence: 'project',
  summary: 'A program calls HIP or a ROCm library, and does not link it',
  why: `hipcc adds HIP's runtime to a link, and no other library. GCC adds neither. The link stops with "undefined reference".

The rule reads the program's own sources for calls that are under no \`#if\`. It is quiet on shared libraries, which may leave symbols open, and when part of the link command is unknown.`,
  *checkFile(context) {
    for (const link of hipBuildOf(context).links) {
      if (link.makes !== 'program' || link.mayHave(MAY_SUPPLY)) continue;
      yield* missingForFortran(context, link);
      if (!link.compiler) continue;
      // The linker takes from an archive only what is asked for.
      const parts = link.parts.filter((part) => part.target === link.target && !part.isArchived);
      const isForHip =
        link.compiler.family !== 'gcc' || parts.some((part) => isCompiledAsHip(part) || part.mayHave(/__HIP_PLATFORM/));
      for (const library of isForHip ? LINKED_LIBRARIES : []) {
        if (!library.calls || mayLink(link, library)) continue;
        for (const part of parts) {
          const source = hipSourceOf(context, part.file);
          const call = [...(source?.calls ?? [])].find((name) => library.calls?.test(name));
          const launches = library === HIP_RUNTIME && source?.hasKernels && isCompiledAsHip(part);
          const isReadable = isCompiledAsHip(part) || (!source?.hasKernels && part.mayHave(/__HIP_PLATFORM/));
          if ((!call && !launches) || !isReadable) continue;
          const advice =
            link.origin === 'cmake'
              ? `Link ${library.target}, from find_package(${library.package}).`
              : `Add -l${library.name} after the objects.`;
          const message = `${part.name} ${call ? `calls ${call}` : 'has kernels'}, but ${link.name} is linked without lib${library.name}, so the linker stops with "undefined reference". ${advice}`;
          yield { at: link.at, message: library === HIP_RUNTIME ? assuming(link, message) : message };
          break;
        }
      }
    }
  },
};

/** hipfort only declares the functions. A wrapper such as hipfc or ftn may add the runtime, and adds no other library. */
function* missingForFortran(context: RuleContext, link: Link): Iterable<Report> {
  if (link.origin !== 'command') return;
  for (const { language, isArchived, file, name } of link.parts) {
    const calls = language === 'Fortran' && !isArchived ? hipfortCalls(context, file) : [];
    for (const library of LINKED_LIBRARIES) {
      const call = calls.find((each) => library.calls && new RegExp(library.calls, 'i').test(each));
      if (!call || library === HIP_RUNTIME || mayLink(link, library) || link.mayHave(/-lcu|nvptx|sm_\d/)) continue;
      yield {
        at: (flagOf(link, /^-l/) ?? link).at,
        message: `${name} calls ${call}, but ${link.name} is linked without lib${library.name}, so the linker stops with "undefined reference". Add -l${library.name} after the objects.`,
      };
    }
  }
}

function mayLink(link: Link, library: LinkedLibrary): boolean {
  if (link.mayHave(new RegExp(String.raw`(?:-l ?:?|lib)${library.name}`))) return true;
  if (library !== HIP_RUNTIME) return false;
  const family = link.compiler?.family;
  // Clang adds the runtime when it compiles HIP in the same run.
  const isAdded =
    family === 'hipcc' || (family === 'clang' && link.mayHave(/^--hip-link|^-x ?hip|\.hip$|^-fopenmp|^--offload/));
  return isAdded || link.mayHave(/hip_hcc/);
}
