import { hipBuildOf } from '../../analysis/hip-builds/hip-build';
import { codeOf } from '../../analysis/hip-builds/sources';
import { mentions } from '../../analysis/mentions';
import { hipSwitchOf, projectBuildsOf } from '../../analysis/projects/project-builds';
import type { Rule } from '../rule';

const SEARCH_PATH = /\b(?:CPATH|C(?:PLUS)?_INCLUDE_PATH)\b|^(?:module|ml|spack|conda) /m;
const MAY_LEAD_TO_MPI = /mpi|^-I(?! ?(?:\.|\/opt\/rocm[^/]*\/include)$)|^-i(?:system|dirafter)|^--sysroot/i;
const EFFECT = `Unless mpi.h is in /usr/include or on CPATH, it stops with "'mpi.h' file not found".`;

export const missingMpiInclude: Rule = {
  id: 'missing-mpi-include',
  severity: 'warning',
  evidence: 'project',
  summary: "hipcc compiles code that includes mpi.h, and is not told MPI's folder",
  why: `\`mpicc\` and \`mpicxx\` add MPI's include folder themselves. hipcc does not, and distributions keep \`mpi.h\` out of the default folders.

The rule is quiet in Makefiles and after a module is loaded, since modules often set \`CPATH\`.`,
  example: {
    file: 'build.sh',
    bad: 'cd hypre/src\n./configure --with-hip',
    good: 'cd hypre/src\n./configure --with-hip --with-MPI-include=/opt/ompi/include',
  },
  *checkFile(context) {
    const { facts } = context;
    for (const build of projectBuildsOf(context)) {
      const { project, tool, complete, env, options } = build;
      const { mpiInclude } = project;
      const on = hipSwitchOf(build);
      if (!mpiInclude || !on || tool !== 'script' || !complete || env.opaque || options.has(mpiInclude.option))
        continue;
      if (mentions(facts, mpiInclude.unless) || mentions(facts, SEARCH_PATH)) continue;
      yield {
        at: on.nameAt,
        message: `${project.name} compiles its GPU code with hipcc, not with the MPI wrapper. ${EFFECT} Add ${mpiInclude.option} with MPI's include folder.`,
      };
    }
    for (const source of hipBuildOf(context).compilations) {
      const { origin, compiler, env, file, name, at } = source;
      if (origin !== 'command' || compiler?.family !== 'hipcc' || env?.opaque || source.mayHave(MAY_LEAD_TO_MPI))
        continue;
      if (!codeOf(context, file)?.includes.some(({ path }) => path === 'mpi.h')) continue;
      if (facts.commands.some(({ step }) => step) || mentions(facts, SEARCH_PATH)) continue;
      yield {
        at,
        message: `${name} includes mpi.h, but hipcc is not told where MPI's headers are. ${EFFECT} Add -I with MPI's include folder.`,
      };
    }
  },
};
