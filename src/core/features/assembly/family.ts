import { once } from '../../../base/memoize';
import { countOf } from '../../../base/prose';
import { unitOf } from '../../isa/roles';
import { INSTRUCTION_FAMILIES, NUMBER_FORMATS } from '../../knowledge/tables/instruction-families';

export interface Family {
  /** What it does, in a sentence or two. */
  readonly text: string;
  /** What the rest of the mnemonic says. */
  readonly facts: readonly (readonly [label: string, text: string])[];
}

const ENCODING = /(_e32|_e64)?(_dpp|_sdwa)?$/;
const NUMBER = /^([fiub]|iu)(4|6|8|16|24|32|64|96|128|256|512)$/;
const SIZE = /^(?:dword(?:x(\d+))?|[us]?(byte|short))$/;
/** Halves, channels, shapes of matrices and their blocks. */
const OTHER_DATA = /^(d16|d16hi|x|xy|xyz|xyzw|x2|\d+x\d+x\d+|\d+b|1k)$/;
const KINDS: Readonly<Record<string, string>> = {
  f: 'float',
  i: 'signed integer',
  u: 'unsigned integer',
  iu: 'integer',
  b: 'value',
};

const wholeRows = once(() =>
  INSTRUCTION_FAMILIES.flatMap((group) =>
    group.rows.map(([{ source }, text]) => ({ group, pattern: new RegExp(`^(?:${source})$`), text })),
  ),
);

function own(table: Readonly<Record<string, string>>, key: string): string | undefined {
  return Object.hasOwn(table, key) ? table[key] : undefined;
}

function typeNamed(part: string): string | undefined {
  const [, kind = '', bits] = NUMBER.exec(part) ?? [];
  return bits ? `${bits}-bit ${KINDS[kind]}` : own(NUMBER_FORMATS, part);
}

function bytesNamed(part: string): number | undefined {
  const [size, dwords = '1', small] = SIZE.exec(part) ?? [];
  if (size) return small === 'byte' ? 1 : small ? 2 : 4 * Number(dwords);
  const bits = NUMBER.exec(part)?.[2];
  return bits ? Number(bits) / 8 : undefined;
}

function textFor(names: readonly string[], hasData: boolean): string | undefined {
  for (const { group, pattern, text } of wholeRows()) {
    const match = names.map((name) => pattern.exec(name)).findLast(Boolean);
    if (!match || (group.namesData && !hasData)) continue;
    const phrases = match.slice(1).map((word) => own(group.phrases ?? {}, word));
    if (phrases.every(Boolean))
      return text.replace(/\$(\d)/g, (_, number: string) => phrases[Number(number) - 1] ?? '');
  }
  return undefined;
}

function factsOf(stem: string, data: readonly string[]): Family['facts'] {
  if (/_(load|store|read|write)(2|2st64)?(_|$)/.test(stem) && !stem.startsWith('v_')) {
    const bytes = bytesNamed(data.find((part) => !part.startsWith('d16')) ?? '');
    const each = /2addr|2(st64)?$/.test(stem) ? ', twice,' : '';
    const whose = unitOf(`${stem}_`) === 'smem' ? '' : `${each} for each lane`;
    return bytes ? [['Size', countOf(bytes, 'byte') + whose]] : [];
  }
  const [result, ...sources] = data.flatMap((part) => typeNamed(part) ?? []);
  const [m, n, k] = data.find((part) => /^\d+x/.test(part))?.split('x') ?? [];
  const blocks = data.find((part) => /^\d+b$/.test(part))?.slice(0, -1);
  const from = sources.length > 0 ? ` from ${[...new Set(sources)].join(' and ')}` : '';
  return [
    ...(result ? [['Type', result + from] as const] : []),
    ...(k
      ? [['Shape', `A is ${m}×${k} and B is ${k}×${n}${blocks ? `, in each of ${blocks} blocks` : ''}`] as const]
      : []),
  ];
}

/** Undefined for a mnemonic that the table does not know. It must be in lower case. */
export function familyOf(mnemonic: string): Family | undefined {
  const name = mnemonic.replace(ENCODING, '').replace(/^v_dual_/, 'v_');
  const parts = name
    .replace('_d16_hi', '_d16hi')
    .replace(/(\dx\d+)([bfi])/, '$1_$2')
    .split('_');
  const isData = (part: string): boolean => Boolean(typeNamed(part)) || SIZE.test(part) || OTHER_DATA.test(part);
  const data = parts.filter(isData);
  const stem = parts.filter((part) => !isData(part)).join('_');
  const single = stem.replace(/^v_pk_/, 'v_');
  const text = textFor([name, stem], data.length > 0);
  const packed = text === undefined && single !== stem ? textFor([single], data.length > 0) : undefined;
  const whole = text ?? (packed && `${packed} It does so for two values that are packed side by side.`);
  return whole === undefined ? undefined : { text: whole, facts: factsOf(stem, data) };
}
