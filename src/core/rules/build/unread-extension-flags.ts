import { hipBuildOf } from '../../analysis/hip-builds/hip-build';
import { hipSourceOf } from '../../analysis/hip-builds/sources';
import { TORCH_FLAG_KEYS } from '../../knowledge/tables/hip-builds';
import type { Rule } from '../rule';

const setup = (key: string): string => `from torch.utils.cpp_extension import CUDAExtension

CUDAExtension("ray", ["trace.hip"], extra_compile_args={"${key}": ["--offload-arch=gfx942"]})
`;

export const unreadExtensionFlags: Rule = {
  id: 'unread-extension-flags',
  severity: 'warning',
  evidence: 'text',
  summary: 'A torch extension has flags for HIP under a key that torch never reads',
  why: `On ROCm too, torch takes the flags of \`.cu\` and \`.hip\` files from the \`"nvcc"\` key of \`extra_compile_args\`. It silently ignores \`"hipcc"\` and \`"hip"\`.

The rule is quiet when \`"nvcc"\` has the same flags, and when the file has a build command of its own.`,
  example: { file: 'setup.py', bad: setup('hipcc'), good: setup('nvcc') },
  *checkFile(context) {
    for (const { flags, namesCompiler } of context.facts.torchExtensions) {
      const read = flags.filter(({ key }) => TORCH_FLAG_KEYS.includes(key?.text ?? '') && key?.text !== 'cxx');
      const given = new Set(read.flatMap((each) => each.flags.map(({ text }) => text)));
      for (const { key, flags: own } of namesCompiler ? [] : flags) {
        if (!key?.known || !/hip|rocm|amd/i.test(key.text) || own.every(({ text }) => given.has(text))) continue;
        // Kernels that g++ gets are the first thing to mend.
        if (
          hipBuildOf(context).compilations.some(
            ({ origin, file }) => origin === 'torch' && hipSourceOf(context, file)?.hasKernels,
          )
        )
          continue;
        yield {
          at: key.at,
          message: `torch never reads the key "${key.text}" of extra_compile_args, so these flags do not reach hipcc. Put them under "nvcc", on ROCm too.`,
        };
      }
    }
  },
};
