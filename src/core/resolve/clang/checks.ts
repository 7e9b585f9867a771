import { findProcessor } from '../../targets/processors';
import { formatTargetId, parseTargetId, SPIRV_TARGET, type TargetId } from '../../targets/target-id';
import { listOf } from '../../text/prose';
import { flagSetting, type Search } from '../search';
import { NEWEST_COMPARED } from './compiler';
import { canSanitize } from './link-list';
import type { Driver } from './roots';

const NEED_EQUALS = [
  '--rocm-path',
  '--rocm-device-lib-path',
  '--hip-device-lib-path',
  '--hip-device-lib',
  '--hip-path',
];
const FIRST_WITH_SPIRV = 19;

/** The target, or undefined after a failure. A well-formed name that the table lacks passes: a later LLVM may know it. */
export function validTarget(search: Search): TargetId | undefined {
  const { id, problem } = parseTargetId(search.target);
  if (id) return id;
  if (problem?.kind === 'unlisted') return { processor: search.target.replace(/:.*/s, ''), features: {} };
  const advice = problem?.suggestion ? ` Write ${problem.suggestion}.` : '';
  search.fail('target', `'${search.target}' is not a valid target: ${problem?.message}.${advice}`, {
    suggestion: problem?.suggestion,
  });
  return undefined;
}

export function knowsProcessor(name: string, llvmMajor: number): boolean {
  if (name === SPIRV_TARGET) return llvmMajor >= FIRST_WITH_SPIRV;
  const processor = findProcessor(name);
  if (!processor) return llvmMajor > NEWEST_COMPARED;
  return llvmMajor >= processor.firstLlvm && llvmMajor < (processor.removedInLlvm ?? Infinity);
}

/** ROCm's clang is ahead of its LLVM release, so there the ISA file alone decides. */
export function checkProcessor({ search, compiler }: Driver, { processor }: TargetId): void {
  if (compiler.vendor === 'amd' || knowsProcessor(processor, compiler.major)) return;
  if (compiler.majorIsAssumed) search.doubt();
  const { firstLlvm, removedInLlvm = Infinity } = findProcessor(processor) ?? {};
  const advice =
    compiler.major >= removedInLlvm
      ? `LLVM ${removedInLlvm} removed it.`
      : `Use ${firstLlvm ? `clang ${firstLlvm} or later` : 'a later clang'}, or the clang of a ROCm that supports it.`;
  search.fail('target', `${compiler.name} is clang ${compiler.major}, which does not know ${processor}. ${advice}`);
}

/** The mistakes in the flags that this model reads. Others are left to the compiler. */
export function checkFlags({ search, compiler, options }: Driver, target: TargetId): void {
  const refuse = (flag: string, why: string): void =>
    search.fail('flag', `${compiler.name} refuses ${flag}: ${why}.`, {
      cause: flagSetting(flag.replace(/=.*/s, ''), ''),
    });
  for (const flag of NEED_EQUALS.filter((name) => options.has(name))) refuse(flag, `write ${flag}=VALUE as one word`);
  for (const flag of ['--offloadlib', '--no-offloadlib'].filter((name) => options.has(name))) {
    if (compiler.major < 21) refuse(flag, `clang ${compiler.major} knows only -nogpulib`);
  }
  if (compiler.major < 22 || options.toggle('-fgpu-sanitize') === false) return;
  for (const { text, only } of options.options) {
    if (only !== 'device' || !text.startsWith('-fsanitize=')) continue;
    if (text !== '-fsanitize=address') refuse(text, 'the address sanitizer is the only one for device code');
    else if (!canSanitize(target)) refuse(text, `${formatTargetId(target)} lacks :xnack+`);
  }
}

export function codeObjectVersion({ search, compiler, options }: Driver): number {
  const { major, vendor } = compiler;
  // Debian's clang 19 writes version 5 and yet links the library of version 4.
  const fallback = major >= (vendor === 'amd' ? 20 : 21) ? 6 : major >= (vendor === 'debian' ? 20 : 18) ? 5 : 4;
  const flag = options.last('-mcode-object-version=');
  if (!flag) return fallback;
  const accepted = major >= 19 || (major === 18 && vendor === 'amd') ? [4, 5, 6] : major === 18 ? [4, 5] : [2, 3, 4, 5];
  const version = /^(?:0[xbo])?\d+$/.test(flag.text) ? Number(flag.text) : NaN;
  if (accepted.includes(version)) return version;
  if (compiler.majorIsAssumed) search.doubt();
  const choices = listOf(accepted.map(String), 'or');
  search.fail('flag', `${compiler.name} refuses -mcode-object-version=${flag.text}: it takes ${choices}.`, {
    cause: flag,
  });
  return fallback;
}
