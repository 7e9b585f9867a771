import { append } from '../../../base/lists';
import { basename } from '../../../base/paths';
import type { Assignment, Scope } from '../facts/facts';
import { HOLE, Value } from '../facts/value';
import { addUse } from '../interpreter/mark-use';
import { Process } from '../interpreter/process';
import { MakeExpander, stemOf } from '../languages/make/expand';
import { liveArms, type MakeAssignment, type MakeStatement, parseMake } from '../languages/make/parse';
import { readShell } from '../languages/shell/shell';
import type { Format } from './format';
import { SHELL_SPELLING } from './spelling';

interface Rule {
  readonly targets: Value;
  readonly prerequisites: Value;
  readonly recipe: { readonly text: Value; readonly scope: Scope }[];
}

/** A rule as it makes one target, or any that a pattern matches. */
interface Instance {
  readonly target: Value;
  readonly inputs: Value;
  readonly stem?: Value;
}

const MAX_INSTANCES = 32;

function isObject({ known }: Value): boolean {
  return /^[^%.][^%]*\.o$/.test(known ?? '');
}

/** A `define` may give one line of a recipe several commands, each with its own `@` or `-`. */
function commandsIn(line: Value): Value[] {
  if (!/(?<!\\)\n|^\s*[@+-]/.test(line.text)) return [line];
  return line.matches(/^(?:.*\\\n)*.+/gm).map((command) => command.replace(/^\s*[@+-]*/g, () => ''));
}

export const makefile: Format = {
  id: 'make',
  path: /\/(?:GNUm|[Mm])akefile(?:[._-][^/]*)?$|\.(?:mk|mak|make)$/,
  comment: '#',
  header: /^#!/,
  spelling: SHELL_SPELLING,
  traits: (path) => ({ fragment: /\.mk$|Makefile\.(?:defs|inc|rules|common|config)$/.test(path) }),
  read(reading, source) {
    const process = Process.forFile(reading, { kind: 'host' });
    const reader = new MakefileReader(
      process,
      /^\.EXPORT_ALL_VARIABLES\s*:|^export\s*$/m.test(source.text),
      /^\.ONESHELL\s*:/m.test(source.text),
    );
    reader.read(parseMake(source));
    reader.runRecipes();
    process.finish(basename(reading.facts.file), source.spanOf(0, 0));
  },
};

/** Reads as make does: all variables first, then each recipe with their final values. */
class MakefileReader {
  private readonly expander: MakeExpander;
  private readonly fileScope: Scope;
  private readonly rules: Rule[] = [];
  private readonly targetVariables: { readonly targets: Value; readonly assignment: MakeAssignment }[] = [];
  private readonly exportedNames = new Set<string>();

  constructor(
    private readonly process: Process,
    private readonly exportAll: boolean,
    private readonly oneShell: boolean,
  ) {
    this.expander = new MakeExpander(process);
    this.fileScope = process.scope;
  }

  read(statements: readonly MakeStatement[]): void {
    for (const statement of statements) this.process.reading.step(() => this.statement(statement));
  }

  runRecipes(): void {
    const { process, expander } = this;
    for (const { assignment } of this.targetVariables)
      process.variables.isolated(() => addUse(this.assign(assignment), assignment.exported ? 'kept' : 'referenced'));
    const byTarget = new Map<string, MakeAssignment[]>();
    const extended = new Map<string, MakeAssignment>();
    /** The variables that targets other than objects change. */
    const inherited = new Set<string>();
    for (const { targets, assignment } of this.targetVariables) {
      const names = expander.expand(targets).words();
      for (const name of names) append(byTarget, name.known ?? targets.text, assignment);
      extended.set(assignment.name.text, assignment);
      if (!names.every(isObject)) inherited.add(assignment.name.text);
    }
    const byPattern = extended.size > inherited.size ? this.objectsWithoutRecipe() : [];
    for (const rule of this.rules.filter(({ recipe }) => recipe.length > 0)) {
      for (const { target, inputs, stem } of this.instancesOf(rule, byPattern)) {
        const own = byTarget.get(target.known ?? rule.targets.text) ?? [];
        process.variables.isolated(() => {
          // A target's variables also reach its prerequisites, whichever those turn out to be. An object's are sources.
          for (const [name, assignment] of extended) {
            const mayReach = inherited.has(name) || !isObject(target);
            if (mayReach && !own.some((each) => each.name.text === name)) this.extend(assignment);
          }
          for (const assignment of own) this.assign(assignment);
          const shell = process.spawn('file', { variables: process.variables.forChild() });
          shell.step = { inputs: inputs.words().map(({ text }) => text), outputs: [target.text] };
          const first = inputs.words()[0] ?? Value.unknown(inputs.at);
          expander.withLocals({ '@': target, '<': first, '^': inputs, '+': inputs, ...(stem && { '*': stem }) }, () =>
            this.runRecipe(shell, rule),
          );
        });
      }
    }
  }

  /** The objects that rules ask for and only a pattern rule can make; none if they are too many. */
  private objectsWithoutRecipe(): Value[] {
    const wordsOf = (text: Value): Value[] => this.expander.expand(text).words();
    const objects = new Map(
      this.rules.flatMap(({ prerequisites }) => wordsOf(prerequisites)).map((word) => [word.text, word]),
    );
    for (const { targets, recipe } of this.rules)
      if (recipe.length > 0) for (const { text } of wordsOf(targets)) objects.delete(text);
    const found = [...objects.values()].filter(isObject);
    return found.length <= MAX_INSTANCES ? found : [];
  }

  /** A pattern rule also runs for each of the objects that it matches, and a static one for each that it lists. */
  private instancesOf(rule: Rule, objects: readonly Value[]): Instance[] {
    const targets = this.expander.expand(rule.targets).words();
    const prerequisites = this.expander.expand(rule.prerequisites).split('|')[0]?.trim() ?? rule.prerequisites;
    const [listed, sources] = prerequisites.groups(/^([^\s:]*%[^\s:]*)\s*:\s*(.*)$/ds);
    const whole = { target: listed ?? targets[0] ?? rule.targets, inputs: sources ?? prerequisites };
    if (!whole.target.text.includes('%')) return [whole];
    const isListed = listed && targets.length <= MAX_INSTANCES && targets.every(({ known }) => known !== undefined);
    const instances = (isListed ? targets : listed ? [] : objects).flatMap((target) => {
      const stem = stemOf(whole.target.text, target);
      return stem ? [{ target, stem, inputs: whole.inputs.replace(/%/g, () => stem) }] : [];
    });
    if (isListed) return instances;
    // Of several pattern rules, Make takes the one whose source is there.
    const hasRival = this.rules.some((other) => other !== rule && other.targets.text === rule.targets.text);
    const applies = ({ inputs }: Instance): boolean =>
      !hasRival || this.process.locate(inputs.words()[0]?.text ?? '') !== undefined;
    return [whole, ...instances.filter(applies)];
  }

  private runRecipe(shell: Process, { recipe, targets }: Rule): void {
    const lines = recipe.flatMap(({ text, scope }) =>
      commandsIn(this.expander.expand(text, /^echo\b[^|>;&]*$/.test(text.text))).map((line) => ({ scope, text: line })),
    );
    const scripts =
      this.oneShell && lines[0]
        ? [
            {
              ...lines[0],
              text: Value.join(
                lines.map(({ text }) => text),
                '\n',
                targets.at,
              ),
            },
          ]
        : lines;
    for (const { text, scope } of scripts)
      shell.ephemeral('recipe', targets, () => readShell(shell, text), { uncertain: scope.uncertain });
  }

  private statement(statement: MakeStatement): void {
    const { process, expander } = this;
    switch (statement.kind) {
      case 'assignment':
        return void this.assign(statement);
      case 'rule':
        if (statement.assignment)
          this.targetVariables.push({ targets: statement.targets, assignment: statement.assignment });
        else this.rules.push({ ...statement, recipe: [] });
        return;
      case 'recipe':
        return void this.rules.at(-1)?.recipe.push({ text: statement.text, scope: process.scope });
      case 'export':
        for (const { text } of expander.expand(statement.text).words()) {
          this.exportedNames.add(text);
          process.export(text);
        }
        return;
      case 'include':
        for (const { text } of expander.expand(statement.text).words()) {
          if (
            !process.reading.include(process.locate(text), (source) => this.read(parseMake(source))) &&
            !/\.d$/.test(text)
          )
            process.variables.markEnvironmentUnknown();
        }
        return;
      case 'other':
        return expander.expandLine(statement.text, (text) => {
          if (process.reading.canExpand) this.read(parseMake(text));
        });
      case 'macro': {
        const { name, lines } = statement;
        for (const line of lines) expander.expand(line);
        if (name === undefined || !lines[0]) return;
        // Which of several definitions holds is not known, nor whether one under a condition does.
        const isCertain = !expander.macros.has(name) && process.scope === this.fileScope;
        const { at } = lines[0];
        return void expander.macros.set(name, isCertain ? Value.join(lines, '\n', at) : Value.unknown(at));
      }
      case 'conditional':
        for (const name of statement.tests.flatMap((test) => test.matches(/(?<=\$[({]|def\s+)\w+/g))) {
          process.lookup(name.text, name.at);
          process.variables.markUnknown(name.text);
        }
        return process.branch(
          [...liveArms(statement).map((arm) => () => this.read(arm)), () => undefined],
          statement.tests[0].at,
        );
    }
  }

  private extend({ name }: MakeAssignment): void {
    const before = this.process.variables.get(name.text);
    const value = before?.value && Value.concat([before.value, name.as(` ${HOLE}`)], name.at);
    if (value && !before.exported)
      this.process.variables.set(name.text, { value, exported: false, candidates: [before] });
  }

  private assign({ name, operator, value: written, exported }: MakeAssignment): Assignment | undefined {
    const { process, expander } = this;
    const before = process.variables.get(name.text);
    if (operator === '?=' && before) return void (exported && process.export(name.text));
    const earlier =
      operator === '+='
        ? [(before?.assignment && expander.deferred.get(before.assignment)) ?? before?.value ?? Value.unknown(name.at)]
        : [];
    const text = Value.join([...earlier, written], ' ', written.at);
    // An empty default is there for the caller to fill.
    const unknown = operator === '!=' || (operator === '?=' && written.text === '');
    const value = unknown ? Value.unknown(written.at) : expander.expand(text);
    const assignment = process.assign(
      { name, value, valueAt: written.spanOf(0, written.text.length), isDefault: operator === '?=' },
      'env',
      exported || this.exportAll || this.exportedNames.has(name.text),
    );
    if (!unknown && !operator.startsWith(':') && text.text.includes('$'))
      expander.deferred.set(assignment, process.reading.affordable(text));
    return assignment;
  }
}
