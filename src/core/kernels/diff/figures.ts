import type { KernelDetails } from '../../binary';
import type { DiffCategory, DiffValue, Verdict } from './changes';

interface Figure {
  readonly field: string;
  readonly label: string;
  readonly category: DiffCategory;
  /** Undefined when the file does not say, and then nothing is compared. */
  read(kernel: KernelDetails): NonNullable<DiffValue> | undefined;
  judge(before: NonNullable<DiffValue>, after: NonNullable<DiffValue>): Verdict;
}

const lessIsBetter: Figure['judge'] = (before, after) => (after > before ? 'regression' : 'improvement');
const moreIsBetter: Figure['judge'] = (before, after) => lessIsBetter(after, before);
/** A launch that worked may now be refused, or the code was tuned for the old value. */
const mustNotChange: Figure['judge'] = () => 'regression';

type ScalarField = {
  [K in keyof KernelDetails]: KernelDetails[K] extends DiffValue | undefined ? K : never;
}[keyof KernelDetails];

function scalar(field: ScalarField, label: string, category: DiffCategory, judge = lessIsBetter): Figure {
  return { field, label, category, read: (kernel) => kernel[field], judge };
}

function attribute(field: string, label: string, read: Figure['read'], judge: Figure['judge']): Figure {
  // Compilers leave out an attribute that is off, so absence counts wherever there is metadata at all.
  return { field, label, category: 'attributes', read: (kernel) => kernel.wavefrontSize && read(kernel), judge };
}

/** What leaves scratch memory goes to registers, as with `__launch_bounds__`, or to LDS, and fewer waves then fit. */
export const PRICE_OF_LESS_SCRATCH: readonly string[] = [
  'vgprs',
  'agprs',
  'sgprs',
  'lds',
  'occupancy',
  'maxWorkgroupSize',
];

export const FIGURES: readonly Figure[] = [
  scalar('vgprSpills', 'VGPR spills', 'spills'),
  scalar('sgprSpills', 'SGPR spills', 'spills'),
  scalar('scratch', 'scratch bytes', 'scratch'),
  scalar('dynamicStack', 'dynamic stack', 'scratch'),
  {
    field: 'occupancy',
    label: 'occupancy (waves per SIMD)',
    category: 'occupancy',
    read: ({ occupancy }) => occupancy?.waves,
    judge: moreIsBetter,
  },
  scalar('vgprs', 'VGPRs', 'registers'),
  scalar('agprs', 'AGPRs', 'registers'),
  scalar('sgprs', 'SGPRs', 'registers'),
  scalar('lds', 'LDS bytes', 'lds'),
  scalar('wavefrontSize', 'wavefront size', 'attributes', mustNotChange),
  scalar('maxWorkgroupSize', 'max workgroup size', 'attributes', mustNotChange),
  scalar('kernargSize', 'argument bytes', 'attributes', () => 'change'),
  scalar('hostcall', 'hostcall', 'attributes'),
  attribute(
    'uniformWorkgroupSize',
    'uniform work-group size',
    (kernel) => kernel.uniformWorkgroupSize ?? false,
    moreIsBetter,
  ),
  attribute(
    'requiredWorkgroupSize',
    'required workgroup size',
    (kernel) => kernel.requiredWorkgroupSize?.join('×') ?? 'none',
    mustNotChange,
  ),
  attribute('preloadLength', 'preloaded argument dwords', ({ descriptor }) => descriptor?.preloadLength, moreIsBetter),
];
