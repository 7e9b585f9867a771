import { dirname, resolvePath } from '../../io/paths';
import type { Span } from '../../text/span';
import { runCommand } from '../commands/run-command';
import type { Word } from '../model/facts';
import type { Process } from '../model/process';
import { quotedWords, unquote } from '../model/quoting';
import { Value } from '../model/value';
import { cmakeName, expandArguments, listItems } from './expand';
import { type CMakeStatement, parseCMake } from './parse';
import { listOperation, setVariable, spanOfWords, stringOperation } from './variables';

const MAX_UNROLLED = 32;
const RUNS_COMMANDS = /^(?:add_custom_command|add_custom_target|execute_process)$/;
const ADDS_OPTIONS = /^(?:add|target)_(?:compile_options|definitions|compile_definitions)$/;
const KEYWORD =
  /^(?:COMMAND\w*|OUTPUT\w*|DEPENDS|MAIN_DEPENDENCY|WORKING_DIRECTORY|COMMENT|VERBATIM|BYPRODUCTS|DEPFILE|IMPLICIT_DEPENDS|USES_TERMINAL|SOURCES|JOB_POOL|APPEND|TIMEOUT|RESULTS?_VARIABLE|ERROR_\w+)$/;

/** Follows a CMake file's variables to the commands and flags that they end in. Conditions are never decided. */
export class CMakeInterpreter {
  /** Compile options that apply whatever the conditions. */
  readonly options: Word[] = [];
  private readonly definitions = new Map<string, CMakeStatement>();
  private readonly called = new Set<CMakeStatement>();
  private readonly running = new Set<CMakeStatement>();

  constructor(private readonly process: Process) {}

  readFile(source: Value, file: string): void {
    const key = cmakeName('CMAKE_CURRENT_LIST_DIR');
    const outer = this.process.variables.get(key);
    this.bind('CMAKE_CURRENT_LIST_DIR', Value.implied(dirname(file), source.spanOf(0, 0)));
    this.block(parseCMake(source, this.process.reading));
    this.process.variables.set(key, outer);
  }

  /** Other files may call what this one only defines. */
  readUncalledDefinitions(): void {
    for (const definition of [...this.definitions.values()].filter((each) => !this.called.has(each))) {
      this.process.variables.isolated(() => this.process.within('branch', () => this.call(definition, undefined)));
    }
  }

  bind(name: string, value: Value): void {
    this.process.variables.set(cmakeName(name), { value, exported: false });
  }

  private block(statements: readonly CMakeStatement[]): void {
    for (const statement of statements) this.process.reading.step(() => this.statement(statement));
  }

  private statement(statement: CMakeStatement): void {
    const { process } = this;
    const { name, at } = statement;
    if (name === 'if' || name === 'while') return this.conditional(statement);
    if (name === 'function' || name === 'macro')
      return void this.definitions.set(statement.args[0]?.text.text.toLowerCase() ?? '', statement);
    const words = expandArguments(process, statement.args, name === 'message');
    const values = words.map(({ value }) => value);
    const { cmakeCalls, assignments } = process.reading.facts;
    const definition = this.definitions.get(name);
    if (name === 'include' && this.include(values[0])) return;
    cmakeCalls.push({ name, words, at, scope: process.scope, order: assignments.length });
    if (definition && this.call(definition, values)) return;
    if (name === 'foreach') return this.loop(statement, values);
    if (name === 'set') return this.set(words, at);
    if (RUNS_COMMANDS.test(name)) this.runCommands(words, at);
    if (ADDS_OPTIONS.test(name)) return this.addOptions(name, words);
    if (/^set_(?:target_properties|property)$/.test(name)) return this.setProperty(words, at);
    const result =
      name === 'list'
        ? listOperation(process, values)
        : name === 'string'
          ? stringOperation(process, values, at)
          : undefined;
    if (result) setVariable(process, { name: result[0], value: result[1], valueAt: spanOfWords(words.slice(-1), at) });
    else if (name !== 'message') this.forgetNamed(values); // Any bare name may be an output.
  }

  private forgetNamed(values: readonly Value[]): void {
    for (const { text, at } of values) {
      this.process.lookup(cmakeName(text), at);
      this.process.variables.forget(cmakeName(text));
    }
  }

  private set([name, ...rest]: readonly Word[], at: Span, isDefault = false): void {
    if (!name) return;
    const end = rest.findIndex(({ value }) => value.text === 'CACHE' || value.text === 'PARENT_SCOPE');
    const items = end < 0 ? rest : rest.slice(0, end);
    const valueAt = spanOfWords(items, name.at);
    const value = Value.join(
      items.map((item) => item.value),
      ';',
      valueAt,
    );
    const [variable] = name.value.groups(/^ENV\{(\w+)\}$/d);
    if (variable) return void this.process.setEnv({ name: variable, value, valueAt }).uses.add('kept');
    const cached = rest[end]?.value.text === 'CACHE';
    const forced = rest.some((word) => word.value.text === 'FORCE' || word.value.text === 'INTERNAL');
    if (cached && !forced && this.process.variables.get(cmakeName(name.value.text))) return;
    setVariable(this.process, { name: name.value, value, valueAt, isDefault: isDefault || (cached && !forced) });
    // An empty cache entry is there for the user to fill.
    if (cached && value.text === '') this.bind(name.value.text, Value.unknown(at));
  }

  private include(path: Value | undefined): boolean {
    const { process } = this;
    const locate = process.locator();
    const folders = process.variables.get(cmakeName('CMAKE_MODULE_PATH'))?.value?.text.split(';') ?? [];
    const candidates = path ? [path.text, ...folders.map((folder) => resolvePath(folder, `${path.text}.cmake`))] : [];
    return candidates.some(
      (candidate) =>
        /\.(?:cmake|txt)$/.test(candidate) &&
        process.reading.include(locate(candidate), (source, file) => this.readFile(source, file)),
    );
  }

  private conditional(statement: CMakeStatement): void {
    const arms: CMakeStatement[][] = [[]];
    const conditions = [statement];
    for (const inner of statement.body) {
      if (inner.name === 'else' || inner.name === 'elseif') {
        conditions.push(inner);
        arms.push([]);
      } else arms.at(-1)?.push(inner);
    }
    const texts = statement.args.map(({ text }) => text.text).join(' ');
    const [, defaulted] = /^NOT (?:DEFINED )?(\w+)$/.exec(texts) ?? [];
    const onlySetsDefault =
      arms.length === 1 &&
      statement.body.every(
        ({ name, args }) => name === 'message' || (name === 'set' && args[0]?.text.text === defaulted),
      );
    if (defaulted && onlySetsDefault && !this.process.variables.get(cmakeName(defaulted))) {
      for (const { args, at } of statement.body.filter(({ name }) => name === 'set'))
        this.set(expandArguments(this.process, args, false), at, true);
      return;
    }
    for (const { args } of conditions) this.forgetNamed(args.flatMap(({ text }) => text.matches(/\w+/g)));
    if (conditions.at(-1)?.name !== 'else') arms.push([]);
    this.process.branch(
      arms.map((arm) => () => this.block(arm)),
      statement.at,
    );
  }

  private loop({ body, at }: CMakeStatement, [name, ...rest]: readonly Value[]): void {
    if (!name) return;
    const { process } = this;
    let mode = 'ITEMS';
    const items = rest.flatMap((value) => {
      if (/^(?:IN|LISTS|ITEMS|RANGE|ZIP_LISTS)$/.test(value.text)) {
        mode = value.text;
        return [];
      }
      if (mode === 'LISTS') return listItems(process.valueOf(cmakeName(value.text), value.at));
      return [mode === 'ITEMS' ? value : Value.unknown(at)];
    });
    const pass = (item: Value): void => {
      this.bind(name.text, item);
      this.block(body);
    };
    if (items.length > MAX_UNROLLED || !process.reading.canExpand)
      return process.maybe(() => pass(Value.unknown(at)), at);
    const mayStop = stopsEarly(body);
    for (const item of items) {
      if (mayStop || item.known === undefined) process.maybe(() => pass(item), at);
      else pass(item);
    }
  }

  /** A function's own variables are not kept apart: after the call they are unknown. */
  private call(definition: CMakeStatement, args: readonly Value[] | undefined): boolean {
    const { process } = this;
    if (this.running.has(definition) || (this.called.has(definition) && !process.reading.canExpand)) return false;
    const { at, body } = definition;
    const parameters = definition.args.slice(1);
    const run = (): void => {
      for (const [index, { text }] of parameters.entries()) this.bind(text.text, args?.[index] ?? Value.unknown(at));
      this.bind('ARGN', args ? Value.join(args.slice(parameters.length), ';', at) : Value.unknown(at));
      this.block(body);
    };
    this.called.add(definition);
    this.running.add(definition);
    if (stopsEarly(body)) process.maybe(run, at);
    else if (definition.name === 'macro') run();
    else process.variables.branch([run, () => undefined], at);
    this.running.delete(definition);
    return true;
  }

  private runCommands(words: readonly Word[], at: Span): void {
    let command: Word[] | undefined;
    const commands: Word[][] = [];
    const expandsLists = words.some(({ value }) => value.text === 'COMMAND_EXPAND_LISTS');
    for (const word of words) {
      if (word.value.text === 'COMMAND' || word.value.text === '&&') commands.push((command = []));
      else if (KEYWORD.test(word.value.text)) command = undefined;
      else if (word.value.text !== 'ARGS')
        command?.push(
          ...(expandsLists ? listItems(word.value) : [word.value]).map((value) => ({
            value,
            at: word.at,
          })),
        );
    }
    this.process.step = { inputs: section(words, 'DEPENDS'), outputs: section(words, 'OUTPUT') };
    for (const each of commands) runCommand(this.process, each, spanOfWords(each, at));
  }

  private addOptions(name: string, words: readonly Word[]): void {
    const options = words.slice(name.startsWith('target') ? 1 : 0).flatMap(({ value, at }) => {
      const parts = value.text.startsWith('SHELL:')
        ? quotedWords(value.slice(6)).map((part) => unquote(part))
        : listItems(value);
      const prefixed = (part: Value): Value =>
        name.endsWith('definitions') && /^\w/.test(part.text) ? Value.concat([part.as('-D'), part], at) : part;
      return parts
        .filter(({ text }) => !/^(?:PRIVATE|PUBLIC|INTERFACE|BEFORE)$/.test(text))
        .map((part) => ({ value: prefixed(part), at }));
    });
    this.process.reading.facts.flagLists.push({ words: options, scope: this.process.scope });
    if (!this.process.scope.conditional) this.options.push(...options);
  }

  private setProperty(words: readonly Word[], at: Span): void {
    const index = words.findIndex(({ value }) => value.text === 'HIP_ARCHITECTURES');
    const name = words[index];
    const items = words.slice(index + 1, words[index - 1]?.value.text === 'PROPERTY' ? undefined : index + 2);
    if (name)
      this.process.record(
        {
          name: name.value,
          value: Value.join(
            items.map(({ value }) => value),
            ';',
            at,
          ),
          valueAt: spanOfWords(items, at),
        },
        'cmake',
      );
  }
}

/** The arguments that follow a keyword. */
function section(words: readonly Word[], keyword: string): string[] {
  const texts = words.map(({ value }) => value.text);
  const rest = texts.includes(keyword) ? texts.slice(texts.indexOf(keyword) + 1) : [];
  const end = rest.findIndex((text) => KEYWORD.test(text));
  return end < 0 ? rest : rest.slice(0, end);
}

function stopsEarly(body: readonly CMakeStatement[], depth = 4): boolean {
  return body.some(
    ({ name, body: inner }) => /^(?:break|continue|return)$/.test(name) || (depth > 0 && stopsEarly(inner, depth - 1)),
  );
}
