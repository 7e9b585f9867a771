import { unlessBadInput } from '../../base/input-error';
import { groupBy } from '../../base/lists';
import { type CodeObject, demangle, type Kernel } from '../binary';
import { DESCRIPTOR_SIZE } from '../binary/code-object/descriptor';
import { isUsersKernel } from '../binary/code-object/kernel';
import { namesSymbol } from '../binary/marks';
import { findProcessor } from '../knowledge/processors';
import { processorOf } from '../targets/target-id';
import { isCompiled, sampleOf } from './kernel-origins';

/** The kernels of one library for one target, where any has preloaded arguments. */
export interface Preloading {
  /** The file's name, and its member's. */
  readonly name: string;
  readonly target: string;
  readonly preloaded: readonly string[];
  /** Those that would have some, had they been compiled as the others were. */
  readonly lacking: readonly string[];
  /** Whether the lacking ones are the exception. One source may well be tuned alone. */
  readonly isUneven: boolean;
  /** Whether no kernel with an argument goes without. */
  readonly isEverywhere: boolean;
}

/** `word`: four bytes by value under a C name, which a struct of smaller fields could be too. */
type FirstArgument = 'none' | 'pointer' | 'scalar' | 'word' | 'other';

interface KernelFacts {
  readonly name: string;
  readonly first: FirstArgument;
  readonly preloads: boolean;
  readonly fromHip: boolean;
}

const HIP_MARK = Buffer.from('__hip_cuid_');
const PRELOAD_LENGTH_AT = 58;
const SCALAR_FIRST = /^(?:bool|float|double|(?:(?:un)?signed ?)?(?:char|short|int|long|long long)?)(?: const)?[,)]/;

export function readPreloading(name: string, objects: readonly CodeObject[]): Preloading[] {
  const able = objects.filter(
    ({ format, target }) => format === 'elf' && findProcessor(processorOf(target ?? ''))?.preloadsKernelArguments,
  );
  return [...groupBy(able, ({ target }) => target ?? '')].flatMap(([target, group]) =>
    sampleOf(group).some((object) => unlessBadInput(() => mayPreload(object)) && isFromHip(object))
      ? [compare(name, target, group)].filter(({ preloaded }) => preloaded.length > 0)
      : [],
  );
}

function compare(name: string, target: string, objects: readonly CodeObject[]): Preloading {
  const all = objects.map(kernelsOf);
  const carriers = all.map((kernels) => kernels.filter((kernel) => kernel.fromHip && kernel.preloads));
  const preloadsWord = carriers.some((kernels) => kernels.some(({ first }) => first === 'word'));
  const gaps = all.map((kernels, index) => {
    const trustsWord = preloadsWord && carriers[index]?.length === 0;
    const isLike = (first: FirstArgument): boolean =>
      first === 'pointer' || first === 'scalar' || (first === 'word' && trustsWord);
    return kernels.filter((kernel) => kernel.fromHip && !kernel.preloads && isLike(kernel.first));
  });
  const namesIn = (lists: KernelFacts[][]): string[] => lists.flat().map((kernel) => kernel.name);
  const holders = (lists: KernelFacts[][]): number => lists.filter(({ length }) => length > 0).length;
  const [preloaded, lacking] = [namesIn(carriers), namesIn(gaps)];
  const lead = holders(carriers) - holders(gaps) || preloaded.length - lacking.length;
  const isEverywhere = all.every((kernels) => kernels.every((kernel) => kernel.preloads || kernel.first === 'none'));
  return { name, target, preloaded, lacking, isUneven: lacking.length > 0 && lead >= 0, isEverywhere };
}

function kernelsOf(object: CodeObject): KernelFacts[] {
  const fromHip = isFromHip(object);
  return object
    .kernels()
    .filter((kernel) => isUsersKernel(kernel) && kernel.descriptor)
    .map((kernel) => ({
      name: kernel.name,
      first: firstArgument(kernel),
      preloads: preloads(kernel),
      fromHip: fromHip && isCompiled(object, kernel),
    }));
}

/** A quick test that reads no metadata. Descriptors are aligned in .rodata, beside constants that may look like one. */
function mayPreload(object: CodeObject): boolean {
  const elf = object.elf();
  return (elf?.sections ?? []).some((section) => {
    const data = section.name.startsWith('.rodata') ? elf?.load(section) : undefined;
    // The length counts user SGPRs, LLVM sets no offset, and the four bytes after it are reserved.
    const isSet = (at: number): boolean =>
      data?.u32(at + 60) === 0 && data.u16(at + PRELOAD_LENGTH_AT) > 0 && data.u16(at + PRELOAD_LENGTH_AT) <= 32;
    return data?.records(DESCRIPTOR_SIZE, isSet).includes(true);
  });
}

function preloads({ descriptor }: Kernel): boolean {
  return (descriptor?.preloadLength ?? 0) > 0;
}

/** Triton, Tensile and assembly choose for each kernel. Clang marks each HIP source from LLVM 18 on. */
function isFromHip(object: CodeObject): boolean {
  if (object.host && object.producers().some((producer) => producer.includes('clang version'))) return true;
  const elf = unlessBadInput(() => object.elf());
  return elf !== undefined && unlessBadInput(() => namesSymbol(elf, HIP_MARK)) === true;
}

/** Preloading stops at the first struct, and metadata does not tell a struct from a number of its size. */
function firstArgument({ name, arguments: [first] }: Kernel): FirstArgument {
  if (!first || first.valueKind?.startsWith('hidden_')) return 'none';
  if (first.valueKind === 'global_buffer') return 'pointer';
  if (first.valueKind !== 'by_value' || (first.size ?? Infinity) > 8) return 'other';
  if (!name.startsWith('_Z')) return first.size === 4 ? 'word' : 'other';
  const parameters = /\(([^()]+\))$/.exec(demangle(name))?.[1];
  return parameters !== undefined && SCALAR_FIRST.test(parameters) ? 'scalar' : 'other';
}
