import { escapeMarkdown } from '../../../base/prose';
import { hasSramEcc } from '../../isa/object-code';
import { type OperandRole, unitOf } from '../../isa/roles';
import { isaVersion } from '../../knowledge/processors';
import { UNIT_NAMES } from '../../knowledge/tables/instruction-roles';
import type { Hover } from '../assist/document';
import { code, factList, paragraphs } from '../assist/markdown';
import { implicitRegisters, rolesOf } from './accesses';
import { familyOf } from './family';
import { type Statement, statementsIn, withRealRegisters } from './statement';
import { describeWait } from './waits';

export interface Surroundings {
  /** A target ID. */
  readonly target: string | undefined;
  /** Whether a macro takes the place of the instruction of that name. */
  readonly isMacro?: (name: string) => boolean;
  /** Whether a name, or a `\parameter`, may stand for a register, a modifier or several operands. */
  readonly mayExpand?: (name: string) => boolean;
}

/** A line that is longer is data. */
const LONGEST_LINE = 2000;
/** Also one with a symbolic number, and a macro's parameter. */
const REGISTER =
  /(?<![\w.$\\@])(?:(?:[vas]|acc|ttmp)(?:\d+|\[(?:[^[\]]|\[[^[\]]*\])*\]|\\\w+)(?:\.[lh])?|(?:vcc|exec|flat_scratch|xnack_mask)(?:_lo|_hi)?|(?:src_)?(?:scc|vccz|execz)|m0|\\\w+)(?![\w$@\\])/g;
const KEYWORD = /^(off|null|abs|neg|sext|lit|lit64|src_\w+)$/;
const SELECTOR = /^(hwreg|sendmsg|gpr_idx)\(/;

function registersNamed(operand: string): string[] {
  // In an expression, a parameter is a number.
  const found: string[] = SELECTOR.test(operand) ? [] : (operand.match(REGISTER) ?? []);
  return found.filter((name) => !name.startsWith('\\') || operand.replace(/^[-|]+|\|$|^\w+\(|\)$/g, '') === name);
}

/** Whether a macro could change which operand is which, or hide one. */
function isOpaque({ mnemonic, operands, modifiers }: Statement, { mayExpand }: Surroundings): boolean {
  if (!mayExpand) return false;
  const namesIn = (text: string): string[] => text.match(/(?<![\w.@])\\?[A-Za-z_]\w*/g) ?? [];
  const bare = operands.filter((operand) => !SELECTOR.test(operand)).map((operand) => operand.replace(REGISTER, ' '));
  const names = [...bare.flatMap(namesIn), ...operands.filter((operand) => /^\\\w+$/.test(operand))];
  const flags = modifiers.split(' ').filter((word) => /^\\|^[A-Z_\d]+$/.test(word));
  // A last operand that is no register may be the modifier that decides whether anything is returned.
  const last = operands.at(-1) ?? '';
  const hasHiddenFlag = /^(\\|[A-Z_]+$)/.test(last) && /_atomic_|^buffer_load/.test(mnemonic);
  return (
    hasHiddenFlag ||
    flags.length > 0 ||
    /(dst_\w+|_mask|th):\\/.test(modifiers) ||
    names.some((name) => !KEYWORD.test(name) && mayExpand(name)) ||
    bare.some((rest, index) => rest.includes('\\') && /^[\w\\]*\\[\w\\()]*$/.test(operands[index] ?? ''))
  );
}

/** Says which operands the a, b and c of a family's text are. */
function sourcesIn(text: string, roles: readonly OperandRole[]): string {
  const sources = roles.filter(({ isWritten }) => !isWritten).map(({ operand }) => code(operand));
  const letters = ['a', 'b', 'c'].slice(
    0,
    /\bc\b/.test(text) ? 3 : /\bb\b/.test(text) ? 2 : Number(/\ba([.)]| to| is)/.test(text)),
  );
  return letters.flatMap((letter, index) => (sources[index] ? `${letter} is ${sources[index]}` : [])).join(', ');
}

function accessFacts(statement: Statement, text: string, surroundings: Surroundings): [string, string][] {
  const { target } = surroundings;
  const takesNone = /^s_(c?branch|wait|delay_alu)/.test(statement.mnemonic);
  if (!takesNone && isOpaque(statement, surroundings)) return [];
  // Without a target, nothing is said of the half that a d16 load may keep.
  const roles = rolesOf(statement, target === undefined || hasSramEcc(target));
  const implicit = implicitRegisters(statement, isaVersion(processorIn(target ?? ''))?.major);
  const listed = (chosen: readonly OperandRole[], unnamed: readonly string[], showsHalf: boolean): string => {
    const names = chosen.flatMap(({ operand, writtenHalf }) =>
      registersNamed(operand).map(
        (name) => code(name) + (showsHalf && writtenHalf && !/\.[lh]$/.test(name) ? ` (${writtenHalf} half)` : ''),
      ),
    );
    const others = unnamed.map(code).filter((name) => !names.includes(name));
    const parts = [[...new Set(names)].join(', '), others.length > 0 && `implicitly ${others.join(', ')}`];
    return parts.filter(Boolean).join('; ');
  };
  const [read, written] = [roles.filter(({ isRead }) => isRead), roles.filter(({ isWritten }) => isWritten)];
  return [
    ['Sources', sourcesIn(text, roles)],
    ['Reads', listed(read, implicit.reads, false)],
    ['Writes', listed(written, implicit.writes, true)],
  ];
}

/** Old files join a target's features with `+`. */
export function processorIn(target: string): string {
  return target.replace(/[:+].*/, '');
}

function variantText({ mnemonic, modifiers }: Statement): string | undefined {
  if (mnemonic.startsWith('v_dual_')) return 'It is one of two operations that are issued together.';
  if (mnemonic.endsWith('_dpp'))
    return 'Each lane takes the first source from another lane, as the modifiers say (DPP).';
  if (/(dst|src\d)_sel:/.test(modifiers)) return 'The modifiers select bytes or halves of the operands (SDWA).';
  if (/\blds\b/.test(modifiers) && mnemonic.includes('_load_')) return 'The data goes to LDS, at the address in m0.';
  return undefined;
}

function describe(statement: Statement, surroundings: Surroundings): string | undefined {
  const { name, mnemonic, rest } = statement;
  const family = familyOf(mnemonic);
  if (!family || surroundings.isMacro?.(name)) return undefined;
  const unit = unitOf(mnemonic);
  return paragraphs(
    `${code(name)} · ${unit === 'other' ? 'control' : UNIT_NAMES[unit]}`,
    escapeMarkdown([family.text, variantText(statement) ?? []].flat().join(' ')),
    describeWait(mnemonic, rest, surroundings.target && processorIn(surroundings.target)),
    factList([...family.facts, ...accessFacts(statement, family.text, surroundings)]),
  );
}

/** The hover at a column of one line. Its range is the word there, so that a neighbour's own hover can follow it. */
export function describeInstructionAt(line: string, column: number, surroundings: Surroundings): Hover | undefined {
  if (line.length > LONGEST_LINE) return undefined;
  const statement = statementsIn(withRealRegisters(line)).find(({ start, end }) => start <= column && column <= end);
  const markdown = statement && describe(statement, surroundings);
  if (!markdown) return undefined;
  const start = column - (/\w*$/.exec(line.slice(0, column))?.[0].length ?? 0);
  return { start, end: column + (/^\w*/.exec(line.slice(column))?.[0].length ?? 0), markdown };
}
