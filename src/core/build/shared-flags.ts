import { type Argument, type CompileCommand, deviceAsanFlag, lastFlag } from '../command-line/compile';
import { findProcessor, hardwareOf } from '../knowledge/processors';
import { hasSanitizer } from '../targets/sanitizer';
import { perObject } from '../../base/memoize';

/** A flag that only does its job when every device compile of an image has it. */
export interface SharedFlag {
  readonly key: string;
  /** What becomes of the code of a compile without it. */
  readonly loss: string;
  /**
   * `checking` flags are never tuned file by file, so even one peer counts. `tuning` flags often are, so only a lone
   * exception among many counts.
   */
  readonly kind: 'checking' | 'abi' | 'tuning';
  /** As a wrapper's text would spell it. */
  readonly spelling: RegExp;
  /** The name of an option of a wrapper's own that stands for it. */
  readonly option?: RegExp;
  readonly actsOn?: (processor: string) => boolean;
}

export interface CarriedFlag {
  readonly flag: SharedFlag;
  /** Undefined when the command turns the flag off, or keeps it to the host: a choice, not an omission. */
  readonly argument: Argument | undefined;
  /** Whether an option of a wrapper's own asks for it, such as `--asan`. */
  readonly byOption?: boolean;
}

export const ASAN: SharedFlag = {
  key: 'address sanitizer',
  kind: 'checking',
  loss: 'its kernels are not checked by the address sanitizer',
  spelling: /-fsanitize=/,
  option: /asan|sanitiz(?:er?)?/,
  actsOn: hasSanitizer,
};
export const COVERAGE: SharedFlag = {
  key: 'coverage',
  kind: 'checking',
  loss: 'its kernels record no coverage',
  spelling: /-fprofile-instr-generate/,
  option: /coverage/,
};
export const PRELOAD: SharedFlag = {
  key: 'amdgpu-kernarg-preload-count',
  kind: 'abi',
  loss: 'its kernels get no preloaded arguments',
  spelling: /amdgpu-kernarg-preload/,
  option: /(?:kernarg-)?preload(?:-count)?/,
  actsOn: (processor) => findProcessor(processor)?.preloadsKernelArguments === true,
};
const CODE_OBJECT: SharedFlag = {
  key: 'code object version',
  kind: 'abi',
  loss: "it gets the compiler's default code object version",
  spelling: /-mcode-object-version/,
};
const WAVE64: SharedFlag = {
  key: 'wavefront size',
  kind: 'tuning',
  loss: 'its code is built for 32 lanes',
  spelling: /-mwavefrontsize64/,
  actsOn: (processor) => hardwareOf(processor)?.wavefrontSizes[0] !== 64,
};

/** hipcc and the hip::device target add these on their own, so their absence from a command line says nothing. */
const ADDED_BY_HIP = new Set(['amdgpu-early-inline-all', 'amdgpu-function-calls']);
/** Right only for a source that no other calls into. */
const SELF_CONTAINED = 'amdgpu-internalize-symbols';
const MENTIONS_ASAN = /^-f(?:no-)?sanitize=(?:.*,)?(?:address|all|%)(?:,|$)|^-fno-gpu-sanitize$/;
const MENTIONS_COVERAGE = /^-f(?:no-)?profile-instr-generate(?:=|$)/;

export function deviceCoverageFlag(compile: CompileCommand): Argument | undefined {
  return unlessNegated(lastFlag(compile, MENTIONS_COVERAGE));
}

function unlessNegated(argument: Argument | undefined): Argument | undefined {
  return argument && !/^-[fm]no-/.test(argument.text) ? argument : undefined;
}

/** The shared flags that a command says anything about, by key. */
export const carriedFlags = perObject((compile: CompileCommand): ReadonlyMap<string, CarriedFlag> => {
  const carried = new Map<string, CarriedFlag>();
  const add = (flag: SharedFlag, argument?: Argument): unknown => carried.set(flag.key, { flag, argument });
  for (const option of compile.wrapper?.options ?? []) {
    const own = ownOption(option);
    if (own) carried.set(own.flag.key, own);
  }
  for (const [place, argument] of [...compile.hostFlags, ...compile.flags].entries()) {
    const { text } = argument;
    if (MENTIONS_ASAN.test(text)) add(ASAN, deviceAsanFlag(compile));
    else if (MENTIONS_COVERAGE.test(text)) add(COVERAGE, deviceCoverageFlag(compile));
    else if (place < compile.hostFlags.length) continue;
    else if (text.startsWith('-mcode-object-version=')) add(CODE_OBJECT, argument);
    else if (/^-m(?:no-)?wavefrontsize64$/.test(text)) add(WAVE64, unlessNegated(argument));
    else {
      const flag = backendFlag(text);
      if (flag === PRELOAD && text.endsWith('=0')) add(flag);
      else if (flag) add(flag, { ...argument, text: text.replace(/^-Xclang /, '-mllvm ') });
    }
  }
  return carried;
});

/** An option that only mentions the flag's subject may do anything to it, and so counts as a choice. */
function ownOption(argument: Argument): CarriedFlag | undefined {
  const [name = '', value = 'on'] = argument.text.split('=');
  const flag = [ASAN, COVERAGE, PRELOAD].find(({ option }) => option?.test(name));
  if (!flag?.option || !name.startsWith('--') || value.includes('/') || value === '') return undefined;
  const asks = /^--(?:enable-|with-|use-)?$/.test(name.replace(flag.option, ''));
  const isOn = /^(?:on|yes|true|address|[1-9]\d*)$/i.test(value);
  return { flag, argument: asks && isOn ? argument : undefined, byOption: true };
}

function backendFlag(text: string): SharedFlag | undefined {
  const key = /^(?:-mllvm[ =]|-Xclang )--?(amdgpu-[\w-]+)/.exec(text)?.[1];
  if (key === undefined || ADDED_BY_HIP.has(key) || key === SELF_CONTAINED) return undefined;
  return key === PRELOAD.key
    ? PRELOAD
    : { key, kind: 'tuning', loss: 'its code is generated without that option', spelling: new RegExp(key) };
}
