import { isOverrideVariable, OVERRIDE_VARIABLE } from '../targets/override';

/** The line that set a variable; 1-based. */
export interface Origin {
  readonly file: string;
  readonly line: number;
}

type EnvEntry =
  | { readonly state: 'set'; readonly text: string; readonly origin?: Origin }
  | { readonly state: 'unset' }
  | { readonly state: 'unknown'; readonly origin?: Origin };

/** The variables that a program would start with. */
export interface Environment {
  get(name: string): EnvEntry;
}

export function environmentOf(variables: Readonly<Record<string, string | undefined>>): Environment {
  return {
    get(name) {
      const text = Object.hasOwn(variables, name) ? variables[name] : undefined;
      return text === undefined ? { state: 'unset' } : { state: 'set', text };
    },
  };
}

/** The text of a variable that is known to be set. */
export function textOf(env: Environment, name: string): string | undefined {
  const entry = env.get(name);
  return entry.state === 'set' ? entry.text : undefined;
}

// Whole names, not prefixes: ROCM_REPO_TOKEN must never reach a profile or a report.
const ALLOWED = new Set(
  `ROCM_PATH ROCM_HOME ROCM_ROOT HIP_PATH HIP_CLANG_PATH HIP_DEVICE_LIB_PATH DEVICE_LIB_PATH HIP_ROCCLR_HOME HIP_PLATFORM
   HIPCXX CUDA_PATH LLVM_PATH HCC_AMDGPU_TARGET PYTORCH_ROCM_ARCH GPU_ARCHS FLYDSL_GPU_ARCH FLYDSL_COMPILE_ROCM_PATH
   FLYDSL_COMPILE_LLVM_DIR TRITON_LIBHIP_PATH TRITON_HIP_LLD_PATH TRITON_ENABLE_ASAN TRITON_OVERRIDE_ARCH
   ROCR_VISIBLE_DEVICES HIP_VISIBLE_DEVICES CUDA_VISIBLE_DEVICES GPU_DEVICE_ORDINAL HSA_XNACK HSA_ENABLE_SDMA
   PATH LD_LIBRARY_PATH LD_PRELOAD COMPILER_PATH CMAKE_PREFIX_PATH PYTHONPATH VIRTUAL_ENV CONDA_PREFIX JULIA_DEPOT_PATH
   HOME USERPROFILE`.split(/\s+/),
);

export function allowListed(variables: Readonly<Record<string, string | undefined>>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(variables).flatMap(([name, text]) =>
      text !== undefined && (ALLOWED.has(name) || isOverrideVariable(name)) ? [[name, text]] : [],
    ),
  );
}

/** The allow-listed variables that an environment is known to set. */
export function knownVariables(env: Environment, more: readonly string[] = []): Record<string, string> {
  const names = [...ALLOWED, OVERRIDE_VARIABLE, ...more];
  return allowListed(Object.fromEntries(names.map((name) => [name, textOf(env, name)])));
}
