import type { Value } from '../../facts/value';
import { closing } from './expand';

export interface MakeAssignment {
  readonly kind: 'assignment';
  readonly name: Value;
  readonly operator: string;
  readonly value: Value;
  readonly exported: boolean;
}

export type MakeStatement =
  | MakeAssignment
  | {
      readonly kind: 'rule';
      readonly targets: Value;
      readonly prerequisites: Value;
      readonly assignment?: MakeAssignment;
    }
  | { readonly kind: 'recipe' | 'export' | 'include' | 'other'; readonly text: Value }
  | MakeMacro
  | MakeConditional;

/** A `define`. It has no name here unless it is a plain one, expanded at each use. */
interface MakeMacro {
  readonly kind: 'macro';
  readonly name: string | undefined;
  readonly lines: Value[];
}

interface MakeConditional {
  readonly kind: 'conditional';
  readonly tests: [Value, ...Value[]];
  readonly arms: MakeStatement[][];
}

const ASSIGNMENT = /^((?:(?:export|override|private)\s+)*)([\w.-]+)\s*(:{1,3}=|[?+!]?=)\s*(.*)$/ds;
const CONSTANT_TEST = /\bif(n)?eq\s*\((\w+),\s*(\w+)\)\s*$/;

export function parseMake(source: Value): MakeStatement[] {
  const root: MakeStatement[] = [];
  const open: MakeConditional[] = [];
  const add = (statement: MakeStatement): void => void (open.at(-1)?.arms.at(-1) ?? root).push(statement);
  let inRule = false;
  let macro: MakeMacro | undefined;
  for (const raw of source.matches(/^(?:.*\\\n)*.+/gm)) {
    if (macro) {
      if (/^\s*endef\b/.test(raw.text)) macro = undefined;
      else macro.lines.push(raw);
      continue;
    }
    if (inRule && raw.text.startsWith('\t')) {
      add({ kind: 'recipe', text: raw.replace(/^\s*[@+-]*/g, () => '') });
      continue;
    }
    const line = raw.replace(/(?:(?<!\s)\s+)?\\\n\s*/g, () => ' ').replace(/(?<!\\)#.*|^\s+/gs, () => '');
    const [keyword] = /^[\w-]*(?=[\s(]|$)/.exec(line.text) ?? [];
    if (line.text === '') continue;
    if (/^if(?:n?eq|n?def)$/.test(keyword ?? '')) {
      const conditional: MakeConditional = { kind: 'conditional', tests: [line], arms: [[]] };
      add(conditional);
      open.push(conditional);
    } else if (keyword === 'else') {
      open.at(-1)?.tests.push(line);
      open.at(-1)?.arms.push([]);
    } else if (keyword === 'endif') open.pop();
    else if (keyword === 'define') {
      macro = { kind: 'macro', name: /^define\s+([\w.-]+)\s*=?\s*$/.exec(line.text)?.[1], lines: [] };
      add(macro);
    } else {
      const statements = statementsOf(line, keyword);
      inRule = statements[0]?.kind === 'rule';
      statements.forEach(add);
    }
  }
  return root;
}

/** Without those that are switched off, as by `ifeq (0,1)`. */
export function liveArms({ tests, arms }: MakeConditional): MakeStatement[][] {
  return arms.filter((_, index) => {
    const [, negated, left, right] = CONSTANT_TEST.exec(tests[index]?.text ?? '') ?? [];
    return left === undefined || (left === right) === !negated;
  });
}

function assignmentOf(line: Value): MakeAssignment | undefined {
  const [modifiers, name, operator, value] = line.groups(ASSIGNMENT);
  return (
    name &&
    operator &&
    value && {
      kind: 'assignment',
      name,
      operator: operator.text,
      value,
      exported: modifiers?.text.includes('export') === true,
    }
  );
}

function statementsOf(line: Value, keyword: string | undefined): MakeStatement[] {
  const assignment = assignmentOf(line);
  if (assignment) return [assignment];
  if (keyword === 'export') return [{ kind: 'export', text: line.slice(keyword.length) }];
  if (keyword && /^[-s]?include$/.test(keyword)) return [{ kind: 'include', text: line.slice(keyword.length) }];
  const colon = ruleColon(line.text);
  if (colon < 0) return [{ kind: 'other', text: line }];
  const rest = line.slice(colon).replace(/^:+\s*/g, () => '');
  const specific = assignmentOf(rest);
  const [prerequisites = rest, recipe] = specific ? [rest.slice(0, 0)] : rest.groups(/^([^;]*);\s*[@+-]*(.*)$/ds);
  const rule = { kind: 'rule', targets: line.slice(0, colon), prerequisites, assignment: specific } as const;
  return recipe ? [rule, { kind: 'recipe', text: recipe }] : [rule];
}

function ruleColon(text: string): number {
  for (let index = 0; index < text.length && text[index] !== '='; index++) {
    if (/[({]/.test(text.charAt(index))) index = closing(text, index);
    else if (text[index] === ':') return text[index + 1] === '=' ? -1 : index;
  }
  return -1;
}
