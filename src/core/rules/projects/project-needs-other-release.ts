import { mentions } from '../../analysis/mentions';
import { cmakeVersionFor } from '../../analysis/projects/cmake-version';
import { hipSwitchOf, projectBuildsOf } from '../../analysis/projects/project-builds';
import { rocmVersionFor } from '../../analysis/rocm-version';
import { holdsFor } from '../../knowledge/projects';
import { isWithin } from '../../knowledge/releases';
import type { Rule } from '../rule';
import { fetchedAt } from './wording';
import { CURRENT } from '../../knowledge/schemas/project';

export const projectNeedsOtherRelease: Rule = {
  id: 'project-needs-other-release',
  severity: 'warning',
  evidence: 'text',
  summary: 'This version of a known project does not build with this ROCm or CMake',
  why: `A current project asks for a recent ROCm and CMake, and an old one uses what a new ROCm has removed. ROCm's release is known from an image, a path, a module or the machine that you have named; CMake's from a pin or from the image's Ubuntu.

The rule is quiet for a fork, for a checkout that the script patches, and for a checkout of unknown version that the script does not fetch itself.`,
  example: {
    file: 'Dockerfile',
    bad: 'FROM rocm/dev-ubuntu-22.04:5.7.1-complete\nRUN git clone https://github.com/ggml-org/llama.cpp\nRUN cmake -S llama.cpp -B build -DGGML_HIP=ON -DGPU_TARGETS=gfx1030',
    good: 'FROM rocm/dev-ubuntu-22.04:6.4.1-complete\nRUN git clone https://github.com/ggml-org/llama.cpp\nRUN cmake -S llama.cpp -B build -DGGML_HIP=ON -DGPU_TARGETS=gfx1030',
  },
  *checkFile(context) {
    for (const build of projectBuildsOf(context)) {
      const { project, origin, scope, env, options, label } = build;
      const on = hipSwitchOf(build);
      // A folder that was there before may be as old as the ROCm beside it.
      const isOfUnknownAge = origin.version === CURRENT && !origin.command && !build.requirement;
      if (!on || origin.isPatched || !origin.version || isOfUnknownAge) continue;
      const rows = (project.needs ?? []).filter(
        (row) => holdsFor(origin.version, row) && !(row.unless && mentions(context.facts, row.unless)),
      );
      for (const tool of new Set(rows.map((row) => row.tool))) {
        const compiler = (options.get('CMAKE_HIP_COMPILER') ?? options.get('CMAKE_CXX_COMPILER'))?.value.text;
        const found =
          tool === 'CMake'
            ? cmakeVersionFor(context.facts, build)
            : rocmVersionFor(context, scope, env, compiler?.includes('rocm') ? compiler : '');
        const row = found && rows.find((each) => each.tool === tool && !isWithin(found.version, each.releases));
        if (!row) continue;
        const { from, before } = row.releases;
        const wanted = from ? `${tool} ${from} or later` : `a ${tool} before ${before}`;
        yield {
          at: on.nameAt,
          related: [...fetchedAt(build), ...(found.at ? [{ at: found.at, message: `This chooses ${tool}` }] : [])],
          message: `${label} needs ${wanted}. With ${found.version}, ${found.source}, ${row.otherwise}. Take ${from ? 'a newer' : 'an older'} ${tool}, or ${from ? 'an older' : 'a newer'} ${project.name}.`,
        };
      }
    }
  },
};
