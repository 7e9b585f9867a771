import { join } from '../../../base/paths';
import type { RuleContext } from '../../analysis/context';
import { distinctLaunches, isForRocm } from '../../analysis/environments';
import { isRocmPath } from '../../analysis/llvm-paths';
import type { Launch } from '../../config/facts/facts';
import type { Report } from '../../findings/finding';
import type { Rule } from '../rule';

export const secondLlvmLibrary: Rule = {
  id: 'second-llvm-library',
  severity: 'warning',
  evidence: 'text',
  summary: "The loader is pointed at a libLLVM other than ROCm's",
  why: `The HIP runtime loads comgr, which loads ROCm's own LLVM. A second libLLVM in the process shares option and pass registries with it, and the process aborts with "registered more than once".

\`LD_PRELOAD\` always brings the second one in. \`LD_LIBRARY_PATH\` is reported only when you have named a machine, and an earlier folder holds a libLLVM of the same file name as ROCm's, since the loader goes by that name. [two-llvms](two-llvms.md) finds the same fault in binaries.`,
  example: {
    file: 'run.sh',
    bad: 'export ROCM_PATH=/opt/rocm\nLD_PRELOAD=/usr/lib/llvm-20/lib/libLLVM.so.20.1 ./vecadd',
    good: 'export ROCM_PATH=/opt/rocm\n./vecadd',
  },
  *checkFile(context) {
    const launches = distinctLaunches(context.facts).filter(
      ({ env }) => env.bindings.has('LD_PRELOAD') || env.bindings.has('LD_LIBRARY_PATH'),
    );
    if (launches.length === 0) return;
    const mentionsRuntime = context.facts.commands.some(({ words }) =>
      words.some(({ value }) => /rocm_runtime|amdhip64/.test(value.text)),
    );
    for (const launch of launches) {
      const { env, scope } = launch;
      const libraryPath = env.bindings.get('LD_LIBRARY_PATH')?.value;
      if (!mentionsRuntime && !isForRocm(env, scope) && !isRocmPath(libraryPath?.text ?? '')) continue;
      const preloaded = env.bindings
        .get('LD_PRELOAD')
        ?.value?.matches(/[^\s:]*libLLVM[^\s:]*/g)
        .find(({ text, known }) => known && !isRocmPath(text));
      if (preloaded && !usesSystemLlvm(context, launch)) {
        yield {
          at: preloaded.at,
          message: `LD_PRELOAD brings a second LLVM (${preloaded.text}) into a process where the HIP runtime loads ROCm's own; the two share their registries, and it can abort at start. Remove the preload.`,
        };
      }
      yield* shadowing(context, launch);
    }
  },
};

/** A distribution's comgr links the system's libLLVM itself. */
function usesSystemLlvm({ machineFor }: RuleContext, { scope }: Launch): boolean {
  return machineFor(scope)?.installs[0]?.layout === 'distribution';
}

function* shadowing({ machineFor }: RuleContext, { env, scope }: Launch): Iterable<Report> {
  const searchPath = env.bindings.get('LD_LIBRARY_PATH')?.value;
  const machine = searchPath && !scope.uncertain ? machineFor(scope) : undefined;
  const install = machine?.installs.find(({ layout, llvmBin }) => layout !== 'distribution' && llvmBin);
  if (!searchPath || !machine || !install?.llvmBin) return;
  const folders = searchPath.split(':').filter(({ known }) => known?.startsWith('/'));
  const librariesIn = (folder: string): string[] =>
    machine.files.list(folder, 'libLLVM')?.filter((name) => /\.so\.\d|-\d.*\.so/.test(name)) ?? [];
  const own = librariesIn(join(install.llvmBin, '../lib'));
  const first = folders.find(({ text }) => librariesIn(text).some((name) => own.includes(name)));
  if (!first || isRocmPath(machine.files.realPath(first.text) ?? first.text)) return;
  const name = librariesIn(first.text).find((each) => own.includes(each));
  yield {
    at: first.at,
    message: `LD_LIBRARY_PATH puts ${first.text}/${name} before ROCm's LLVM of the same name, so comgr loads an LLVM that it was not built with. Remove this folder, or put it after ROCm's.`,
  };
}
