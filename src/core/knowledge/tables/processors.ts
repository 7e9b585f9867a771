import type { Card, Processor } from '../schemas/general';
import { CARDS } from './cards';
import type { HARDWARE } from './hardware';
import { SOURCES } from './sources';

type Columns = Partial<Processor> & { hardware?: keyof typeof HARDWARE };
type Row = [name: string, mach: number | undefined, firstLlvm: number, more?: Columns];

function namesOf(processor: string, kind: Card['kind']): string[] {
  return CARDS.flatMap((card) => (card.processor === processor && card.kind === kind ? card.name : []));
}

function family(architecture: string, shared: Columns, rows: Row[]): Processor[] {
  return rows.map(([name, mach, firstLlvm, more]) => ({
    name,
    architecture,
    mach,
    features: [],
    aliases: [],
    cards: namesOf(name, 'product'),
    chips: namesOf(name, 'chip'),
    llvm: { from: String(firstLlvm) },
    source: SOURCES.llvm,
    ...shared,
    ...more,
    ...(name.endsWith('-generic') && { generic: undefined }),
  }));
}

const XNACK: Columns = { features: ['xnack'] };
const BOTH: Columns = { features: ['sramecc', 'xnack'] };
const APU: Columns = { integrated: true };
const STAND_IN: Columns = { standIn: 'current' };
const UNCOVERED: Columns = { noLibraryCodeUpTo: '7.2' };
const PRELOADS: Columns = { preloadsKernelArguments: true };
const LARGE_FILE: Columns = { hardware: 'rdna3Large' };
const GFX125: Columns = { hardware: 'gfx125', sanitizesWithoutXnack: true, featuresFromLlvm: 23, ...PRELOADS };
const MI300 = { name: 'gfx942', cards: 'MI300' };

const inRocm = (from: string): Columns => ({ rocm: { from } });

export const PROCESSORS: readonly Processor[] = [
  ...family('GCN 1', { hardware: 'gcn1' }, [
    ['gfx600', 0x20, 5, { aliases: ['tahiti'] }],
    ['gfx601', 0x21, 5, { aliases: ['pitcairn', 'verde'] }],
    ['gfx602', 0x3a, 12, { aliases: ['hainan', 'oland'] }],
  ]),
  ...family('GCN 2', { hardware: 'gcn2' }, [
    ['gfx700', 0x22, 4, { aliases: ['kaveri'], ...APU }],
    ['gfx701', 0x23, 4, { aliases: ['hawaii'] }],
    ['gfx702', 0x24, 4],
    ['gfx703', 0x25, 5, { aliases: ['kabini', 'mullins'], ...APU }],
    ['gfx704', 0x26, 6, { aliases: ['bonaire'] }],
    ['gfx705', 0x3b, 12],
  ]),
  ...family('GCN 3', { hardware: 'gcn3' }, [
    ['gfx801', 0x28, 4, { aliases: ['carrizo'], ...XNACK, ...APU }],
    ['gfx802', 0x29, 4, { aliases: ['iceland', 'tonga'] }],
    ['gfx803', 0x2a, 4, { architecture: 'GCN 3 and 4', aliases: ['fiji', 'polaris10', 'polaris11'] }],
    ['gfx805', 0x3c, 12, { aliases: ['tongapro'] }],
    ['gfx810', 0x2b, 4, { aliases: ['stoney'], ...XNACK, ...APU }],
  ]),
  ...family('GCN 5 (Vega)', { ...XNACK, generic: 'gfx9-generic', hardware: 'gcn3' }, [
    ['gfx900', 0x2c, 5, { standIn: 'past' }],
    ['gfx902', 0x2d, 5, APU],
    ['gfx904', 0x2e, 7],
    ['gfx906', 0x2f, 7, { ...BOTH, standIn: 'past' }],
    ['gfx909', 0x31, 8, APU],
    ['gfx90c', 0x32, 12, APU],
    ['gfx9-generic', 0x51, 19, inRocm('6.3')],
  ]),
  ...family('CDNA', { ...BOTH, hardware: 'cdna1' }, [['gfx908', 0x30, 9]]),
  ...family('CDNA 2', { ...BOTH, ...PRELOADS, hardware: 'cdna2' }, [['gfx90a', 0x3f, 13]]),
  ...family('CDNA 3', { ...BOTH, ...PRELOADS, hardware: 'cdna2' }, [
    [
      'gfx940',
      0x40,
      15,
      { llvm: { from: '15', before: '21' }, rocm: { from: '5.2', before: '7.0' }, successor: MI300 },
    ],
    ['gfx941', 0x4b, 17, { llvm: { from: '17', before: '21' }, rocm: { before: '7.0' }, successor: MI300 }],
    ['gfx942', 0x4c, 17, { generic: 'gfx9-4-generic' }],
    ['gfx9-4-generic', 0x5f, 20, { architecture: 'CDNA 3 and 4', ...inRocm('6.4') }],
  ]),
  ...family('CDNA 4', { ...BOTH, ...PRELOADS, generic: 'gfx9-4-generic', hardware: 'cdna4' }, [
    ['gfx950', 0x4f, 20, inRocm('6.4')],
  ]),
  ...family('RDNA', { ...XNACK, generic: 'gfx10-1-generic', hardware: 'rdna1' }, [
    ['gfx1010', 0x33, 9, { standIn: 'past' }],
    ['gfx1011', 0x34, 9],
    ['gfx1012', 0x35, 9],
    ['gfx1013', 0x42, 13],
    ['gfx10-1-generic', 0x52, 19, inRocm('6.3')],
  ]),
  ...family('RDNA 2', { generic: 'gfx10-3-generic', hardware: 'rdna2' }, [
    ['gfx1030', 0x36, 11, STAND_IN],
    ['gfx1031', 0x37, 12, UNCOVERED],
    ['gfx1032', 0x38, 12, UNCOVERED],
    ['gfx1033', 0x39, 12, { ...UNCOVERED, ...APU }],
    ['gfx1034', 0x3e, 13, UNCOVERED],
    ['gfx1035', 0x3d, 13, { ...UNCOVERED, ...APU }],
    ['gfx1036', 0x45, 15, { ...UNCOVERED, ...APU, ...inRocm('5.2') }],
    ['gfx10-3-generic', 0x53, 19, inRocm('6.3')],
  ]),
  ...family('RDNA 3', { generic: 'gfx11-generic', hardware: 'rdna2' }, [
    ['gfx1100', 0x41, 15, { ...LARGE_FILE, ...STAND_IN }],
    ['gfx1101', 0x46, 15, LARGE_FILE],
    ['gfx1102', 0x47, 15],
    ['gfx1103', 0x44, 15, { ...UNCOVERED, ...APU }],
    ['gfx11-generic', 0x54, 19, { architecture: 'RDNA 3 and 3.5', ...inRocm('6.3') }],
  ]),
  ...family('RDNA 3.5', { generic: 'gfx11-generic', hardware: 'rdna2', ...APU }, [
    ['gfx1150', 0x43, 17, inRocm('6.1')],
    ['gfx1151', 0x4a, 17, { ...LARGE_FILE, ...STAND_IN, ...inRocm('6.1') }],
    ['gfx1152', 0x55, 19, inRocm('6.3')],
    ['gfx1153', 0x58, 20, inRocm('6.4')],
    ['gfx1154', 0x57, 23],
  ]),
  ...family('GFX11.7', { generic: 'gfx11-7-generic', hardware: 'rdna2' }, [
    ['gfx1170', 0x5d, 23],
    ['gfx1171', 0x5e, 23],
    ['gfx1172', 0x5c, 23],
    ['gfx11-7-generic', 0x62, 23],
  ]),
  ...family('RDNA 4', { generic: 'gfx12-generic', ...LARGE_FILE }, [
    ['gfx1200', 0x48, 18, { ...STAND_IN, ...inRocm('6.1') }],
    ['gfx1201', 0x4e, 18, { ...STAND_IN, ...inRocm('6.1') }],
    ['gfx12-generic', 0x59, 19, inRocm('6.3')],
  ]),
  ...family('CDNA 5', { generic: 'gfx12-5-generic', features: ['sramecc'], marksFeatures: true }, [
    ['gfx1250', 0x49, 21, GFX125],
    ['gfx1251', 0x5a, 22, GFX125],
    [
      'gfx1250-strict',
      0xeb,
      24,
      { generic: undefined, sanitizesWithoutXnack: true, source: 'llvm/llvm-project pull request 218543' },
    ],
    [
      'gfx12-5-generic',
      0x5b,
      23,
      { featuresFromLlvm: 24, source: `${SOURCES.llvm}; llvm/llvm-project pull request 212573` },
    ],
  ]),
  ...family('GFX13', { generic: 'gfx13-generic', hardware: 'gfx13' }, [
    ['gfx1310', 0x50, 23],
    ['gfx13-generic', 0x63, 23],
  ]),
];

/** What clang builds for when no target is named and no GPU is found. */
export const CLANG_DEFAULT_TARGET = 'gfx906';

/** For a question that needs some target: every ROCm since 5.0 has its device libraries. */
export const FALLBACK_TARGET = 'gfx90a';

/** AMD adds no more processors to the generations up to this one. */
export const LAST_CLOSED_MAJOR = 10;

/** The newest release that the models of the compiler were compared with. */
export const NEWEST_TESTED_LLVM = 22;
