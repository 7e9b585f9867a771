import { listOf } from '../../../base/prose';
import { TORCH } from '../../knowledge/packages';
import { replaceWith } from '../fixes';
import type { Rule } from '../rule';

export const missingDeviceExtra: Rule = {
  id: 'missing-device-extra',
  severity: 'warning',
  evidence: 'text',
  summary: "A package from AMD's multi-architecture index, without the extra that brings a GPU's kernels",
  why: `On AMD's multi-architecture indexes, \`torch\` and \`rocm\` hold no kernels. Those of each GPU come with an extra such as \`torch[device-gfx1151]\`, or \`device-all\`. Without one the install succeeds, and the first kernel launch fails.`,
  example: {
    file: 'install.sh',
    bad: 'pip install --index-url https://stable.repo.amd.com/rocm/whl-next/ torch',
    good: 'pip install --index-url https://stable.repo.amd.com/rocm/whl-next/ "torch[device-gfx1151]"',
  },
  *checkStack({ components, gpus, mentions }) {
    const { name, at, build, resolved } = components.find((component) => component.name === TORCH) ?? {};
    if (!name || !at || !build?.deviceExtras || !resolved) return;
    const given = resolved.requirement.extras.flatMap((extra) => /^device-(.*)/.exec(extra)?.[1] ?? []);
    if (resolved.wanted.text.known === undefined && resolved.requirement.extras.length > 0) return;
    const own = [...new Set(gpus.map(({ runsAs }) => runsAs))];
    const unknown = given.filter(
      (each) => each !== 'all' && !build.deviceExtras?.includes(each) && /^gfx\d+x/.test(each),
    );
    const missing = own.filter(
      (processor) => !given.includes(processor) && !given.includes('all') && build.deviceExtras?.includes(processor),
    );
    if (
      given.length === 0 ? mentions(/\bdevice[-_](?:gfx|all|\W)|[[,]device\b/) : missing.length + unknown.length === 0
    )
      return;

    const wanted = (own.length > 0 ? own : ['all']).map((each) => `device-${each}`);
    const has =
      given.length === 0
        ? 'no device extra, so it holds no GPU kernels'
        : unknown[0]
          ? `the extra device-${unknown[0]}, which does not exist: each names one processor`
          : `kernels only for ${listOf(given)}, and none for ${listOf(missing)}`;
    const [written] =
      given.length === 0 && !resolved.neededBy ? resolved.wanted.text.matches(/^[\w.-]+(?![\w.[-])/g) : [];
    yield {
      component: name,
      at,
      problem: `${name} comes from AMD's multi-architecture index with ${has}.`,
      step: `Ask for ${name}[${wanted.join()}]${own.length > 0 ? '' : ", or the extra of your GPU's target"}.`,
      fix: written && replaceWith(written, `${name}[${wanted.join()}]`, 'guess'),
    };
  },
};
