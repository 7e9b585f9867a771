import { type Operation, RENUMBERED } from '../../isa/syntax';

/** One operation of a line of assembly, and where it stands in that line. */
export interface Statement extends Operation {
  /** As it is written; `mnemonic` is in lower case. */
  readonly name: string;
  /** All that follows the name. */
  readonly rest: string;
  readonly start: number;
  readonly end: number;
}

const LABELS = /^(?:\s*[\w.$\\@()]+:(?!:))*/;
/** What a saved listing has before each instruction. */
const COUNTS = /^(?: *\d+[vas])+ +(?:(?:sgpr-)?(?:spill|reload)|private|peak)?/;
const MODIFIER =
  /^(?:\w+:|(?:glc|slc|dlc|sc[01]|nt|nv|[lg]ds|offen|idxen|addr64|tfe|lwe|clamp|high|unorm|da|d16|r128|row_(?:half_)?mirror|scale_offset|matrix_[ab]_reuse)$)/;
const DPP = /\b(quad_perm|dpp8|row_\w+|wave_(sh|ro)[lr])\b/;

/** Puts the real register in the place of the encoded one, and keeps every other character where it is. */
export function withRealRegisters(text: string): string {
  return text.replace(RENUMBERED, (whole, half: string | undefined, real: string) =>
    (real + (half ?? '')).padEnd(whole.length),
  );
}

/** The assembler needs no commas, so spaces part operands too, except around an operator. */
function wordsOf(rest: string): string[] {
  const joined = rest
    .replace(/\s+/g, ' ')
    .replace(/ ?(<<|>>|[+*/%^:]) ?| ([-|&]) /g, '$1$2')
    .replace(/(?<=\w)(?<!\b[vas]\d+) -/g, '-')
    .replace(/\b([vas]|ttmp|acc|abs|neg|sext) (?=[[(])/g, '$1');
  const words = [''];
  let depth = 0;
  for (const character of joined) {
    if ('[('.includes(character)) depth++;
    else if ('])'.includes(character)) depth--;
    if (depth <= 0 && ', '.includes(character)) words.push('');
    else words[words.length - 1] += character;
  }
  return words.filter((word) => /[^|&]/.test(word));
}

function statementOf(text: string, offset: number): Statement[] {
  const [head, name] = /^\s*([A-Za-z]\w*)(?=\s|$)(?!\s*[=:])/.exec(text) ?? [];
  if (head === undefined || name === undefined) return [];
  const rest = text.slice(head.length).trim();
  const words = wordsOf(rest);
  const firstModifier = words.findIndex((word) => MODIFIER.test(word));
  const operands = firstModifier < 0 ? words : words.slice(0, firstModifier);
  let modifiers = words.slice(operands.length).join(' ');
  let mnemonic = name.toLowerCase();
  // What the assembler supplies where it is left out.
  if (DPP.test(modifiers) && !mnemonic.endsWith('_dpp')) mnemonic += '_dpp';
  if (modifiers.includes('dst_sel:') && !modifiers.includes('dst_unused:')) modifiers += ' dst_unused:UNUSED_PRESERVE';
  const [start, end] = [offset + head.length - name.length, offset + text.trimEnd().length];
  return [{ name, mnemonic, operands, modifiers, rest, start, end }];
}

/** The one or, for VOPD, two operations of a line that has no block comment. None for a directive or an assignment. */
export function statementsIn(line: string): Statement[] {
  const code = line.replace(/(?:;|\/\/)[^]*/, '');
  let offset = (COUNTS.exec(code) ?? LABELS.exec(code))?.[0].length ?? 0;
  const statements: Statement[] = [];
  for (const part of code.slice(offset).split('::', 2)) {
    const found = statementOf(part, offset);
    if (found.length === 0) break;
    statements.push(...found);
    offset += part.length + 2;
  }
  return statements;
}
