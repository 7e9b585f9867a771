import type { RuleContext } from '../../analysis/context';
import { mentions } from '../../analysis/mentions';
import { hipSwitchOf, projectBuildsOf } from '../../analysis/projects/project-builds';
import type { Report } from '../../findings/finding';
import { imageIs } from '../../knowledge/images';

/** Builds of a project that has no default for ROCm's root, and is given none. */
export function* missingRoots(context: RuleContext): Iterable<Report> {
  for (const build of projectBuildsOf(context)) {
    const { project, origin, scope, env } = build;
    const variable = project.requiredRoot;
    const on = hipSwitchOf(build);
    if (!variable || !on || env.opaque || origin.isFork || origin.isPatched || scope.uncertain) continue;
    const image = scope.site.image?.name.text;
    if (image !== undefined && (!imageIs(image, 'sets-no-build-options') || imageIs(image, 'may-set-rocm-root')))
      continue;
    if (env.bindings.has(variable) || context.machineFor(scope)?.env[variable] !== undefined) continue;
    // Modules, other scripts and the compiler's own search paths may lead there too.
    const mayLead = new RegExp(`\\b${variable}\\b|^(?:module|ml|source|\\.|spack) |^(?:CPATH|\\w*FLAGS)=`, 'm');
    if (mentions(context.facts, mayLead)) continue;
    yield {
      at: on.nameAt,
      subject: { variable },
      message: `${project.name} finds ROCm only through ${variable}, and has no default. Unless that is set outside this file, the build misses hipcc and ROCm's headers. Export ${variable}=/opt/rocm, or the folder that holds ROCm.`,
    };
  }
}
