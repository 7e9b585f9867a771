import { unlessBadInput } from '../../base/input-error';
import { splitArguments } from '../command-line/compile';
import { linkRequiredSymbols } from './on-demand';
import type { Resolution, ResolveRequest } from './resolution';
import { absolutePath } from './search';
import { outcome, type Tools } from './verify';

/** A real compile of a small HIP source, beside what the model says of it. */
export interface TrialCompile {
  readonly command: readonly string[];
  readonly ok: boolean;
  /** The compiler's first error line. */
  readonly error?: string;
  /** The include folder whose hip/hip_runtime.h it took. */
  readonly headers?: string;
  /** Undefined when the model cannot tell. */
  readonly predicted?: boolean;
  readonly agrees: boolean;
}

export type Trial = TrialCompile | { readonly skipped: string };

const CALLED = '__ocml_erfc_f32';
const SOURCE = `#include <hip/hip_runtime.h>
__global__ void probe(float *values) { values[threadIdx.x] = erfcf(values[threadIdx.x]); }
`;
/** The user's own inputs and outputs, and what would stop the compile before its link. */
const LEFT_OUT =
  /^(?:-o(?!ffload|bj)|-M|-x|--?save-temps|-ftime-trace|--(?:offload-arch|amdgpu-target)=|(?:-[cES]|-###|-fsyntax-only|-emit-llvm|-fgpu-rdc|--(?:cuda|offload)-host-only)$)/;
const INPUT = /\.(?:hip|cu|cpp|cc|cxx|c|ll|bc|[sSoa]|so)$/;

/** Compiles a kernel that includes hip_runtime.h and calls a device library, and links its device code. */
export async function trialCompile(
  resolution: Resolution,
  request: ResolveRequest,
  tools: Tools,
): Promise<Trial | undefined> {
  const { consumer, program = '', target, headers } = resolution;
  if (consumer !== 'clang' && consumer !== 'hipcc') return undefined;
  const skipped = reasonToSkip(resolution);
  if (skipped) return { skipped };
  const { cwd, machine } = request;
  return tools.inScratchFolder('probe.hip', SOURCE, async (folder) => {
    const files = ['-c', '-x', 'hip', `${folder}/probe.hip`, '-o', `${folder}/probe.o`];
    const args = [...ownFlags(request), `--offload-arch=${target}`, '-H', ...files];
    const result = await tools.run({
      program,
      args,
      cwd,
      env: { HIP_PLATFORM: 'amd', ...tools.env },
      timeoutMs: 120_000,
    });
    const observed = outcome([program, ...args], result);
    const included = /^\.+ (.*)[\\/]hip[\\/]hip_runtime\.h\r?$/m.exec(result.stderr)?.[1];
    const taken = included && absolutePath(cwd, included);
    const real = (path = ''): string => machine.files.realPath(path) ?? path;
    const predicted = prediction(resolution, request);
    const sameHeaders = taken === undefined || real(taken) === real(headers?.folder);
    return {
      ...observed,
      headers: taken,
      predicted,
      agrees: sameHeaders && (predicted ?? observed.ok) === observed.ok,
    };
  });
}

function reasonToSkip({ ok, headers, libraries }: Resolution): string | undefined {
  if (!ok) return 'the driver fails before it compiles';
  if (!headers) return 'this compile has no HIP headers';
  if (libraries.length === 0) return 'this compile links no device library';
  const damaged = libraries.find(({ producer }) => producer === undefined);
  return damaged && `${damaged.path} is not readable bitcode`;
}

function ownFlags({ flags = [] }: ResolveRequest): string[] {
  const split = splitArguments(flags, 0);
  const dropped = new Set([
    ...split.inputs.flatMap(({ text, index }) => (INPUT.test(text) ? index : [])),
    // A value that is a word of its own has been joined to the flag's text, and ends at the flag's index.
    ...split.flags.flatMap(({ text, index }) =>
      !LEFT_OUT.test(text) ? [] : text === flags[index] ? index : [index - 1, index],
    ),
  ]);
  return flags.flatMap((word, index) => (word === undefined || dropped.has(index) ? [] : word));
}

function prediction(resolution: Resolution, { machine }: ResolveRequest): boolean | undefined {
  const has = (...kinds: string[]): boolean => resolution.problems.some(({ kind }) => kinds.includes(kind));
  if (has('headers-too-old', 'linker')) return false;
  const linked = unlessBadInput(() => linkRequiredSymbols(machine, resolution, { imports: [CALLED], exports: [] }));
  if (linked?.unresolved.length) return false;
  return !linked || has('bitcode-too-new', 'headers-hidden') ? undefined : true;
}
