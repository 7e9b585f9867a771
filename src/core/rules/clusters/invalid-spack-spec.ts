import { listOf } from '../../../base/prose';
import { compareVersions } from '../../../base/versions';
import type { SpecNode } from '../../config/facts/clusters';
import type { Value } from '../../config/facts/value';
import { highestVersion, pinnedVersion, switchedOn } from '../../config/languages/spack';
import type { Report } from '../../findings/finding';
import { findSpackPackage } from '../../knowledge/clusters';
import { SPACK_TARGETS_WITH_FEATURES } from '../../knowledge/tables/spack-packages';
import { parseTargetId, processorOf } from '../../targets/target-id';
import { quoted, replaceWith } from '../fixes';
import type { Rule } from '../rule';
import { wrongVariant } from './spack-variants';

/** Spack's own words, and what a template or a list reference is still to fill in. */
const NO_TARGET = /^(?:none|auto|all|native|\*)$|[$<{%@]/;

export const invalidSpackSpec: Rule = {
  id: 'invalid-spack-spec',
  severity: 'error',
  evidence: 'text',
  summary: 'A ROCm spec that Spack cannot concretize or build',
  why: `| In the spec | Why Spack stops |
| --- | --- |
| a card's name or a typo in \`amdgpu_target\` | the variant takes target IDs, separated by commas |
| a target that the package, or that version of it, lacks; several where it takes one | its recipe refuses them |
| \`+rocm\` with \`+cuda\` | many packages build for one vendor at a time |
| \`+hip\`, \`amd_gpu_arch\` or \`rocm_arch\` | the variants are \`+rocm\` and \`amdgpu_target\` |
| \`+rocm\` with too old a version, or a variant such as \`+sycl\` | the recipe declares a conflict |
| ROCm packages of two releases | each depends on the others of its own release |

All but the first follow Spack's builtin recipes, which a site may have replaced, and so are warnings.`,
  example: {
    file: 'spack.yaml',
    bad: 'spack:\n  specs:\n    - petsc +rocm amdgpu_target=mi250x',
    good: 'spack:\n  specs:\n    - petsc +rocm amdgpu_target=gfx90a',
  },
  *checkFile({ facts }) {
    for (const { role, nodes } of facts.spackSpecs) {
      for (const node of nodes) {
        const targets = node.targets && !NO_TARGET.test(node.targets.text) ? node.targets.matches(/[^,]+/g) : [];
        const invalid = targets.flatMap((target) => invalidTarget(target) ?? []);
        const refused =
          invalid.length > 0 || role === 'external' ? undefined : (wrongVariant(node) ?? refusal(node, targets));
        yield* refused ? [{ severity: 'warning', ...refused }] : invalid;
      }
      yield* mixedReleases(nodes);
    }
  },
};

function invalidTarget(target: Value): Report | undefined {
  const { problem } = target.known === undefined || NO_TARGET.test(target.text) ? {} : parseTargetId(target.text);
  if (!problem || problem.kind === 'unlisted') return undefined;
  const separated = /^gfx\w+(?:[; ]gfx\w+)+$/.test(target.text) ? target.text.replace(/[; ]/g, ',') : undefined;
  const spaced = /^gfx\w+[+~][a-z]/.test(target.text) ? target.text.replace(/[+~]/, ' $&') : undefined;
  const mended = problem.suggestion ?? separated;
  return {
    at: target.at,
    subject: { target: target.text },
    message: `${quoted(target.text)} is not a valid amdgpu_target, so Spack refuses the spec. Write ${mended ?? spaced ?? 'a target ID, such as gfx90a'}.`,
    fix: replaceWith(target, mended, problem.certain ? 'safe' : 'guess'),
  };
}

/** The first thing that the package's recipe refuses. */
function refusal(node: SpecNode, written: readonly Value[]): Report | undefined {
  const name = node.name?.text;
  const row = findSpackPackage(name);
  const cuda = row?.excludesCuda && switchedOn(node, 'rocm') && switchedOn(node, 'cuda');
  if (cuda) return { at: cuda.at, message: `Spack's ${name} builds for ROCm or for CUDA, not both. Write ~cuda.` };
  if (!row) return undefined;
  const version = highestVersion(node);
  const targets = written.filter(({ text }) => parseTargetId(text).id);
  for (const { text, at } of targets) {
    const since = row.targets?.[text];
    const about = { at, subject: { target: text } };
    if (since && version && compareVersions(version, since) < 0)
      return {
        ...about,
        message: `${name} ${version} does not know ${text}, so its Spack build stops. Ask for ${name}@${since}: or later.`,
      };
    if (row.targets && since === undefined)
      return {
        ...about,
        message: `Spack's ${name} has no ${text}; it takes ${listOf(Object.keys(row.targets), 'or')}.`,
      };
    if (text.includes(':') && !SPACK_TARGETS_WITH_FEATURES.includes(text))
      return {
        ...about,
        message: `Spack's builtin recipes have no ${text} among the values of amdgpu_target. Write ${processorOf(text)}.`,
      };
  }
  const [, second] = targets;
  return row.oneTarget && second
    ? { at: second.at, message: `Spack's ${name} takes one amdgpu_target at a time. Write a spec for each target.` }
    : undefined;
}

function* mixedReleases(nodes: readonly SpecNode[]): Iterable<Report> {
  const [first, ...rest] = nodes.flatMap((node) => {
    const release = findSpackPackage(node.name?.text)?.partOfRocm && pinnedVersion(node);
    return release && node.version ? { name: node.name?.text, release, at: node.version.at } : [];
  });
  const other = first && rest.find(({ release }) => compareVersions(release, first.release) !== 0);
  if (!first || !other) return;
  yield {
    at: other.at,
    severity: 'warning',
    message: `${other.name}@${other.release} and ${first.name}@${first.release} belong to different ROCm releases, but Spack needs all ROCm packages from one release. Give both the same version.`,
    related: [{ at: first.at, message: `${first.name} gets its version here` }],
  };
}
