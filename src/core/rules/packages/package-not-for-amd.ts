import { foreignBuildFaults } from './foreign-build-faults';
import type { Rule } from '../rule';

export const packageNotForAmd: Rule = {
  id: 'package-not-for-amd',
  severity: 'warning',
  evidence: 'project',
  summary: 'A package built for CUDA or the CPU in an environment that is meant for an AMD GPU',
  why: `PyPI's PyTorch is built for CUDA on Linux and for the CPU on Windows, and many other packages are CUDA-only there. They install without complaint, and then find no GPU.

The rule needs a sign that this environment is for an AMD GPU: a ROCm package or index beside it, AMD devices passed to its container, or a card or machine that you have named. The last does not count for a file, stage or extra that is named for other hardware, behind a condition, or in a project that has another way to ROCm. ZLUDA and DirectML are left alone. A package that falls back to the CPU, and a CPU build that was asked for, get a note.`,
  example: {
    file: 'install.sh',
    bad: 'pip install torch --index-url https://download.pytorch.org/whl/rocm6.4\npip install onnxruntime-gpu',
    good: 'pip install torch --index-url https://download.pytorch.org/whl/rocm6.4\npip install onnxruntime-rocm',
  },
  checkStack: (stack) => foreignBuildFaults(stack, ({ kind }) => kind !== 'image'),
};
