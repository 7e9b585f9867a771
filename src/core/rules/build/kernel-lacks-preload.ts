import { countOf, listOf } from '../../../base/prose';
import { groupBy } from '../../../base/lists';
import { lineOfStep, relatedStep } from '../../audit/facts';
import { compilesWithout, isAccountedFor, showsEveryCompile } from '../../audit/left-out';
import { someNames } from '../../audit/wording';
import { PRELOAD } from '../../build/shared-flags';
import type { Rule } from '../rule';

const FLAG = '-mllvm --amdgpu-kernarg-preload-count';

export const kernelLacksPreload: Rule = {
  id: 'kernel-lacks-preload',
  severity: 'warning',
  evidence: 'project',
  summary: 'A kernel has no preloaded arguments, though similar kernels in the same library do',
  why: `With \`${FLAG}=N\`, a kernel's first arguments are in registers when it starts. A kernel whose compile missed the
flag has a preload length of 0 in its descriptor, and loads them from memory at every launch. The rule needs only the
binary.

It compares the HIP kernels of one library for one target. It is quiet on a GPU without preloading, on a kernel with
no argument or with a struct first (neither can be preloaded), on assembly, Tensile and Triton kernels, when most of
the library lacks it, and when the build's commands turn preloading off or already show the omission.`,
  *checkBuild({ binaries }) {
    for (const binary of binaries) {
      const { path, build } = binary;
      const uneven = binary.preloading.filter(({ isUneven }) => isUneven);
      if (uneven.length === 0 || isAccountedFor(binary, PRELOAD)) continue;
      const [step, ...more] = compilesWithout(binary, PRELOAD);
      if (!step && showsEveryCompile(binary)) continue;
      for (const [name, targets] of groupBy(uneven, (each) => each.name)) {
        const lacking = [...new Set(targets.flatMap((each) => each.lacking))];
        const peers = [...new Set(targets.flatMap((each) => each.preloaded))];
        const line = build && step && more.length === 0 ? lineOfStep(build, step) : undefined;
        yield {
          at: line ?? { file: path },
          message:
            `In ${name}, ${someNames(lacking)} ${lacking.length === 1 ? 'has' : 'have'} a kernarg preload length of 0 ` +
            `for ${listOf(targets.map(({ target }) => target))}, beside ${countOf(peers.length, 'kernel')} with preloaded ` +
            `arguments (${someNames(peers)}), so each launch first loads its arguments from memory. ` +
            `Give that compile ${FLAG}=N too, and -O1 or higher.`,
          related: line && [
            { at: { file: path }, message: 'The binary.' },
            ...relatedStep(step, 'The command that lacks the flag.'),
          ],
          subject: { flag: `${FLAG}=` },
          cause: build && `${build.folder} ${lacking.join()}`,
        };
      }
    }
  },
};
