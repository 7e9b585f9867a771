import { COMPANIONS, TORCH } from '../../knowledge/packages';
import { minorOf, libraryGeneration } from '../../knowledge/releases';
import { torchOfCompanion } from '../../packages/catalogue';
import { isPrerelease } from '../../packages/versions';
import { titleOf, type Component, type StackFault } from '../../stack/stack';
import type { Rule } from '../rule';

export const mismatchedTorchPackages: Rule = {
  id: 'mismatched-torch-packages',
  severity: 'warning',
  evidence: 'text',
  summary: 'torchvision, torchaudio or an extension is built for another torch than the one beside it',
  why: `Their compiled operators work with only one torch and one ROCm release. With another, the import stops with "operator torchvision::nms does not exist" or an undefined symbol. It happens when one of them is replaced alone, or with \`--no-deps\`.`,
  example: {
    file: 'install.sh',
    bad: 'pip install torch torchvision --index-url https://download.pytorch.org/whl/rocm6.2\npip install --force-reinstall torch --index-url https://download.pytorch.org/whl/rocm6.4',
    good: 'pip install torch torchvision --index-url https://download.pytorch.org/whl/rocm6.2\npip install --force-reinstall torch torchvision --index-url https://download.pytorch.org/whl/rocm6.4',
  },
  *checkStack({ components }) {
    yield* mismatchedExtensions(components);
    const torch = components.find(({ name, backend }) => name === TORCH && backend === 'rocm');
    for (const companion of components.filter(({ name, backend }) => COMPANIONS.includes(name) && backend === 'rocm')) {
      if (!torch) return;
      // What one command takes from an index has been found to go together, and a build of one's own may be of any pair.
      if (
        companion.resolved?.source &&
        companion.step === torch.step &&
        companion.resolved.source === torch.resolved?.source
      )
        continue;
      const own =
        companion.version?.includes('+rocm') && !isPrerelease(torch.version ?? '')
          ? `${minorOf(companion.version)}.0`
          : undefined;
      const needed =
        own && (torchOfCompanion(companion.name, companion.version ?? '') ?? torchOfCompanion(companion.name, own));
      const differ = (a: string | undefined, b: string | undefined): boolean =>
        a !== undefined && b !== undefined && minorOf(a) !== minorOf(b);
      const builtFor = differ(needed || undefined, torch.version)
        ? `torch ${needed}`
        : differ(companion.release, torch.release)
          ? `ROCm ${companion.release}`
          : undefined;
      if (!builtFor) continue;
      const [at, other] = companion.origin === 'image' ? [torch, companion] : [companion, torch];
      yield {
        component: companion.name,
        at: at.at,
        problem: `${titleOf(companion)} is built for ${builtFor}, and beside it is ${titleOf(torch)}${!torch.release || torch.version?.includes('rocm') ? '' : ` for ROCm ${torch.release}`}, so its operators do not load.`,
        step: `Install ${companion.name} and torch in one command, from one index.`,
        related: [{ at: other.at, message: `${other.name} is chosen here` }],
      };
    }
  },
};

/** A prebuilt extension names its ROCm, and often its torch, in its version: `0.1.6+rocm6.0.torch2.3.1`. */
function* mismatchedExtensions(components: readonly Component[]): Iterable<StackFault> {
  const torch = components.find(({ name, backend }) => name === TORCH && backend === 'rocm');
  for (const component of components.filter(
    ({ row, version }) => row?.build?.automatic && version?.includes('+rocm'),
  )) {
    const needed = /torch(\d+\.\d+)/.exec(component.version ?? '')?.[1];
    const isForOtherRocm =
      component.release && torch?.release && libraryGeneration(component.release) !== libraryGeneration(torch.release);
    const builtFor = isForOtherRocm
      ? `ROCm ${component.release}`
      : needed && torch?.version && needed !== minorOf(torch.version)
        ? `torch ${needed}`
        : undefined;
    if (!torch || !builtFor) continue;
    yield {
      component: component.name,
      at: component.at,
      problem: `${titleOf(component)} is built for ${builtFor}, and beside it is ${titleOf(torch)}, so its kernels do not load.`,
      step: `Use its wheel for this torch and ROCm, or compile it from source.`,
      related: [{ at: torch.at, message: 'torch is chosen here' }],
    };
  }
}
