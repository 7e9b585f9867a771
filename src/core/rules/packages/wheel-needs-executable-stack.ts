import { compareVersions } from '../../../base/versions';
import { TORCH } from '../../knowledge/packages';
import { isWithin } from '../../knowledge/releases';
import { EXECUTABLE_STACK } from '../../knowledge/tables/pytorch-indexes';
import { titleOf } from '../../stack/stack';
import type { Rule } from '../rule';

const CURE = /execstack/;

export const wheelNeedsExecutableStack: Rule = {
  id: 'wheel-needs-executable-stack',
  severity: 'warning',
  evidence: 'machine',
  summary: 'An old ROCm wheel on a glibc that refuses to load it',
  why: `The HIP library in PyTorch's wheels up to ROCm 6.0 asks for an executable stack. From 2.41, glibc refuses: "cannot enable executable stack as shared object requires". The glibc is that of the base image, or of \`--machine host\` or \`--sysroot\`.`,
  example: {
    file: 'Dockerfile',
    bad: 'FROM python:3.11-trixie\nRUN pip install torch --index-url https://download.pytorch.org/whl/rocm5.7',
    good: 'FROM python:3.11-bookworm\nRUN pip install torch --index-url https://download.pytorch.org/whl/rocm5.7',
  },
  *checkStack({ components, glibc, mentions, nearby }) {
    const torch = components.find(({ name, origin }) => name === TORCH && origin !== 'image');
    const version = torch?.release && isWithin(torch.release, EXECUTABLE_STACK.rocm) ? glibc() : undefined;
    if (!torch || !version || compareVersions(version, EXECUTABLE_STACK.glibc) < 0 || mentions(CURE) || nearby(CURE))
      return;
    yield {
      component: TORCH,
      at: torch.at,
      problem: `${titleOf(torch)} has a libamdhip64.so that asks for an executable stack, which glibc ${version} refuses, so torch cannot be imported.`,
      step: `Use a torch for ROCm ${EXECUTABLE_STACK.rocm.before} or later, or run patchelf --clear-execstack on its libraries.`,
    };
  },
};
