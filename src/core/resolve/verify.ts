import { InputError } from '../../base/input-error';
import { listOf } from '../../base/prose';
import type { ProcessRequest, ProcessResult, ProcessRunner } from '../io/interfaces';
import { passOptions } from './consumers/mlir';
import type { Resolution, ResolveRequest } from './resolution';
import { absolutePath } from './search';

export interface Observation {
  readonly command: readonly string[];
  readonly ok: boolean;
  /** Undefined when the tool does not print them. */
  readonly libraries?: readonly string[];
  readonly linker?: string;
  readonly root?: string;
  /** The tool's first error line. */
  readonly error?: string;
}

export interface Verification extends Observation {
  readonly agrees: boolean;
}

export interface Tools {
  readonly run: ProcessRunner;
  /** Runs an action in a new folder that holds one file, and removes the folder. */
  readonly inScratchFolder: <T>(name: string, text: string, action: (folder: string) => Promise<T>) => Promise<T>;
  readonly env: ProcessRequest['env'];
}

type Observer = (resolution: Resolution, request: ResolveRequest, tools: Tools) => Promise<Observation>;

const OBSERVERS: Readonly<Record<string, Observer>> = {
  clang: observeDriver,
  hipcc: observeDriver,
  mlir: observeMlir,
  cmake: observeCmake,
};

/** Runs the real tool on an input of ours, and compares. */
export async function verify(resolution: Resolution, request: ResolveRequest, tools: Tools): Promise<Verification> {
  const observe = OBSERVERS[resolution.consumer];
  if (!observe) {
    throw new InputError(
      `--verify runs ${listOf(Object.keys(OBSERVERS), 'or')}; ${resolution.title} cannot be checked without running a job on a GPU`,
    );
  }
  if (request.machine.kind !== 'host')
    throw new InputError('--verify runs the real tool, so it works only on this machine');
  if (!resolution.installed)
    throw new InputError(`cannot verify: ${resolution.title} is not found; name it with --compiler`);
  const observed = await observe(resolution, request, tools);
  const real = (path: string): string => request.machine.files.realPath(path) ?? path;
  const same = (seen: readonly string[] | undefined, predicted: readonly string[]): boolean =>
    seen === undefined || seen.map(real).join('\n') === predicted.map(real).join('\n');
  const sameFiles =
    same(
      observed.libraries,
      resolution.libraries.map(({ path }) => path),
    ) && same(observed.root === undefined ? undefined : [observed.root], [resolution.root ?? '']);
  return { ...observed, agrees: observed.ok === resolution.ok && (!observed.ok || sameFiles) };
}

function wordsOf({ flags = [] }: ResolveRequest): string[] {
  return flags.flatMap((word) => word ?? []);
}

/** Clang before 16 prints its errors under `-###` and still exits with 0. */
export function outcome(command: string[], { exitCode, stdout, stderr }: ProcessResult): Observation {
  const lines = `${stderr}\n${stdout}`.split('\n');
  const error = lines.find((line) => /(?:^|\s)error:|^CMake Error|: not found$/.test(line) && !line.startsWith(' "'));
  return { command, ok: exitCode === 0 && error === undefined, error };
}

async function observeDriver(
  { program = '', target }: Resolution,
  request: ResolveRequest,
  tools: Tools,
): Promise<Observation> {
  const { cwd } = request;
  const own = wordsOf(request).filter((word) => !/^--(?:offload-arch|amdgpu-target)=/.test(word));
  return tools.inScratchFolder('empty.hip', '', async (folder) => {
    const args = [
      '-x',
      'hip',
      `${folder}/empty.hip`,
      `--offload-arch=${target}`,
      '--cuda-device-only',
      '-nogpuinc',
      '-c',
      '-###',
      ...own,
    ];
    const result = await tools.run({ program, args, cwd, env: { HIP_PLATFORM: 'amd', ...tools.env } });
    const unquoted = (text = ''): string => text.replace(/\\(.)/g, '$1');
    const linked = result.stderr.matchAll(/"-mlink-(?:builtin-bitcode|bitcode-file)" "((?:[^"\\]|\\.)*)"/g);
    const linker = /^ "(.*?)" "-flavor"/m.exec(result.stderr)?.[1];
    return {
      ...outcome([program, ...args], result),
      libraries: [...linked].map(([, path]) => absolutePath(cwd, unquoted(path))),
      linker: linker?.includes('/') ? absolutePath(cwd, unquoted(linker)) : linker,
    };
  });
}

async function observeMlir(
  { program = '', target }: Resolution,
  request: ResolveRequest,
  tools: Tools,
): Promise<Observation> {
  const options = passOptions(wordsOf(request)).map(
    ({ flag, text }) => `${flag}=${/\s/.test(text) ? `"${text}"` : text}`,
  );
  const args = [`--gpu-module-to-binary=${options.join(' ')}`];
  const input = mlirModule(target.replace(/:.*/s, ''), request.symbols ?? ['__ocml_erfc_f32']);
  const result = await tools.run({ program, args, input, cwd: request.cwd, env: tools.env });
  return outcome([program, ...args], { ...result, stdout: '' });
}

/** A declaration is enough to make MLIR load a library, and a store to make it refuse an unknown chip. */
function mlirModule(chip: string, symbols: readonly string[]): string {
  return [
    'module attributes {gpu.container_module} {',
    `  gpu.module @kernels [#rocdl.target<chip = ${JSON.stringify(chip)}>] {`,
    ...symbols.map((symbol) => `    llvm.func @${JSON.stringify(symbol)}(f32) -> f32`),
    '    llvm.func @kernel(%value: f32, %to: !llvm.ptr) attributes {rocdl.kernel} {',
    '      llvm.store %value, %to : f32, !llvm.ptr',
    '      llvm.return',
    '    }',
    '  }',
    '}',
  ].join('\n');
}

/** CMake's own test of the compiler builds no device code, so this project does. */
const CMAKE_PROJECT = `cmake_minimum_required(VERSION 3.21)
project(probe LANGUAGES HIP)
message(STATUS "ROCm root: \${CMAKE_HIP_COMPILER_ROCM_ROOT}")
file(WRITE "\${CMAKE_BINARY_DIR}/empty.hip" "int main() {}")
try_compile(built "\${CMAKE_BINARY_DIR}/try" "\${CMAKE_BINARY_DIR}/empty.hip" OUTPUT_VARIABLE log)
if(NOT built)
  message(FATAL_ERROR "\${log}")
endif()
`;

function observeCmake({ target }: Resolution, request: ResolveRequest, tools: Tools): Promise<Observation> {
  return tools.inScratchFolder('CMakeLists.txt', CMAKE_PROJECT, async (folder) => {
    const compiler = request.compiler === undefined ? [] : [`-DCMAKE_HIP_COMPILER=${request.compiler}`];
    const args = [
      '-S',
      folder,
      '-B',
      `${folder}/build`,
      `-DCMAKE_HIP_ARCHITECTURES=${target}`,
      ...compiler,
      ...wordsOf(request),
    ];
    const result = await tools.run({ program: 'cmake', args, cwd: request.cwd, env: tools.env, timeoutMs: 300_000 });
    return { ...outcome(['cmake', ...args], result), root: /^-- ROCm root: (.*)$/m.exec(result.stdout)?.[1] };
  });
}
