import {
  type AndOr,
  type Case,
  type CompoundList,
  type For,
  forEachChild,
  type Function as FunctionNode,
  type If,
  type ParsedScript,
  type ParseError,
  type Pipeline,
  type PipelineNode,
  type Statement,
  type SyntaxNode,
} from 'unbash';
import type { Span } from '../../../../base/span';
import { findVariable } from '../../../knowledge/variables';
import { childScope } from '../../facts/facts';
import { Value } from '../../facts/value';
import type { Process } from '../../interpreter/process';
import type { ShellContext } from './context';
import { Expander, type ExpansionHost } from './expand';
import { defaultedBy, filtersByCopy, isMachineGuard } from './guards';
import { armsForItem, comparedItem, type ItemOf } from './item-tests';
import { fixedResult, leaves, liveArms, loneCommand, reportsFailure } from './reachability';
import type { Shell } from './shell';
import { outputRedirect } from './redirects';
import { runSimpleCommand } from './simple-command';

const WORTH_UNROLLING = /^[gfx]{3}|rocm|\.(?:hip|cpp|s)$|^\d+\.\d+\.\d/i;
const CODE_FILE = /\.(?:o|hip|cu|cpp|hsaco)\b|offload-arch/;
const NAMES_OUTPUT = /\s(?:-[co]\b|--out)/;
/** A command whose errors are thrown away, with more to follow, is a probe. */
const SILENCED = /(?:2|&)> ?\/dev\/null$|2>&1$/;
const TESTS = /^(?:\[|test|command|which|type|hash|grep|\$.*|".*)$/;

/** Follows the control flow of one parsed script. Every branch is read, unless `true` or `false` rules it out. */
export class Script implements ExpansionHost {
  readonly process: Process;
  readonly expander: Expander;
  /** The variables of the loops over sources that are being gone through. */
  private readonly itemNames = new Set<string>();

  constructor(
    readonly shell: Shell,
    readonly source: Value,
    private readonly errors: readonly ParseError[],
    readonly context: ShellContext,
  ) {
    this.process = shell.process;
    this.expander = new Expander(source, this);
  }

  /** Gives the output of a lone command, where that is known. */
  statements(statements: readonly Statement[]): Value | undefined {
    let output: Value | undefined;
    for (const statement of statements) {
      if (statement.background) this.inChild(() => this.node(statement.command));
      else output = this.node(statement.command);
      if (leaves(statement)) break;
      if (isMachineGuard(statement, this.source.text)) this.process.scope = childScope(this.process.scope, 'branch');
    }
    return output;
  }

  substitute(script: ParsedScript | undefined, at: Span): Value {
    if (!script || script.source !== undefined || script.errors?.length) return Value.unknown(at);
    const { printing } = this.context;
    let output: Value | undefined;
    this.inChild(() => (output = this.capturing(() => this.statements(script.commands))));
    this.context.printing = printing;
    const oneOutput = script.commands.slice(0, -1).every(({ pos }) => this.source.text.startsWith('cd ', pos));
    return (oneOutput && output) || Value.unknown(at);
  }

  isDamaged({ pos, end }: { pos: number; end: number }): boolean {
    return this.errors.length > 0 && this.errors.some((error) => error.pos >= pos && error.pos < end);
  }

  /** What the body does to variables and the folder ends with it. */
  private inChild(body: () => void): void {
    const { cwd } = this.process;
    this.process.variables.isolated(body);
    this.process.cwd = cwd;
  }

  private capturing<T>(body: () => T): T {
    const { captured } = this.context;
    this.context.captured = true;
    const result = body();
    this.context.captured = captured;
    return result;
  }

  private node(node: PipelineNode | AndOr | CompoundList, input?: Value): Value | undefined {
    const { reading } = this.process;
    let output: Value | undefined;
    reading.enter();
    if (node.type === 'Command') output = runSimpleCommand(this, node, input);
    else if (node.type === 'AndOr') output = this.chain(node, 0);
    else if (node.type === 'Pipeline') output = this.pipeline(node);
    else if (node.type === 'CompoundList') this.statements(node.commands);
    else this.compound(node);
    reading.leave();
    return output;
  }

  private pipeline(node: Pipeline): Value | undefined {
    const { commands, prefixes } = node;
    const [only] = commands;
    // Outside a condition, `! command` is a test that the command fails.
    if (!this.context.tested && prefixes.some(({ type }) => type === 'Negation')) return this.expectFailure(node);
    if (commands.length === 1 && only) return this.node(only);
    let output: Value | undefined;
    for (const command of commands)
      this.process.variables.isolated(() => (output = this.capturing(() => this.node(command, output))));
    return output;
  }

  /** A command that is meant to fail may be wrong on purpose, so all that counts is which variables it uses. */
  private expectFailure(node: PipelineNode): undefined {
    this.condition(() => this.expandAll(node));
    this.process.launch(this.expander.span(node));
  }

  private compound(node: Exclude<PipelineNode, { type: 'Command' | 'Pipeline' }>): void {
    const at = this.expander.span(node);
    switch (node.type) {
      case 'BraceGroup':
        return void this.node(node.body);
      case 'Redirected':
        this.context.output = outputRedirect(node.redirects);
        this.capturing(() => this.node(node.command));
        this.context.output = undefined;
        return;
      case 'Subshell':
        return this.process.ephemeral('subshell', this.source.slice(node.pos, node.pos + 1), () =>
          this.node(node.body),
        );
      case 'If':
        return this.conditional(node, at);
      case 'Case':
        return this.choice(node, at);
      case 'For':
        return this.loop(node, at);
      case 'While':
        if (fixedResult(node.clause) === (node.kind === 'until')) return;
        this.condition(() => this.node(node.clause));
        return this.process.maybe(() => this.node(node.body), at);
      case 'ArithmeticFor':
      case 'Select':
        for (const name of /\(\(\s*(\w+)|select\s+(\w+)/
          .exec(this.source.text.slice(node.pos, node.body.pos))
          ?.slice(1) ?? [])
          this.process.variables.markUnknown(name);
        return this.process.maybe(() => this.node(node.body), at);
      case 'Function':
        return this.define(node);
      case 'TestCommand':
        return this.condition(() => this.expandAll(node));
      case 'ArithmeticCommand':
        this.expander.noteOperands(node.body, at);
        for (const [name] of node.body.matchAll(/[A-Za-z_]\w*/g)) this.process.variables.markUnknown(name);
        return;
      case 'Coproc':
        return;
    }
  }

  private define({ name, body }: FunctionNode): void {
    const text = this.source.text.slice(body.pos, body.end);
    this.shell.functions.set(name.value, {
      run: () => void this.node(body),
      parameters: /\bshift\b/.test(text) ? [...'@123456789'] : [...new Set(text.match(/(?<=\$\{?)[1-9@]/g))],
      compiles: this.compiles(text),
      returnsEarly: /\breturn\b/.test(text),
      calls: 0,
      running: false,
    });
  }

  /** Whether code runs a compiler, itself or through a function. Each such run counts, for its flags. */
  private compiles(code: string): boolean {
    if (CODE_FILE.test(code) && NAMES_OUTPUT.test(code)) return true;
    for (const [name, { compiles }] of this.shell.functions) if (compiles && code.includes(name)) return true;
    return false;
  }

  private expandAll(node: SyntaxNode): void {
    if (node.type === 'Word') this.expander.value(node);
    else forEachChild(node, (inner) => this.expandAll(inner));
  }

  /** What a condition tests is unknown from then on: `[ "$ARCH" != none ]` guards against that very value. */
  private condition(body: () => unknown): void {
    const outer = this.context.tested;
    const tested = new Set<string>();
    this.context.tested = tested;
    this.process.within('branch', body);
    this.context.tested = outer;
    for (const name of tested) if (name !== '0' && name !== 'BASH_SOURCE') this.process.variables.markUnknown(name);
  }

  private readonly itemOf: ItemOf = (name) =>
    this.itemNames.has(name) ? this.process.variables.get(name)?.value?.known : undefined;

  private resultForItem({ pos, end }: SyntaxNode): boolean | undefined {
    return this.itemNames.size > 0 ? comparedItem(this.source.text.slice(pos, end), this.itemOf) : undefined;
  }

  private choice(node: Case, at: Span): void {
    const taken = armsForItem(node, this.itemOf);
    if (taken) return taken.forEach(({ body }) => this.node(body));
    this.condition(() => this.expander.value(node.word));
    this.process.branch(
      [
        ...node.items.map(
          ({ body }) =>
            () =>
              void this.node(body),
        ),
        () => undefined,
      ],
      at,
    );
  }

  private conditional(node: If, at: Span): void {
    const first = [node, ...node.elif].find(({ clause }) => this.resultForItem(clause) !== false);
    if (!first) return void (node.else && this.node(node.else));
    if (this.resultForItem(first.clause)) return void this.node(first.then);
    const defaulted = defaultedBy(node, this.source.text);
    const { variables } = this.process;
    if (defaulted && findVariable(defaulted) && !variables.get(defaulted) && !variables.isOpaque)
      return void this.node(node.then);
    const { arms, reachesElse } = liveArms(node);
    for (const { clause, then } of arms) {
      const command = reportsFailure(then) ? loneCommand(clause) : undefined;
      if (command && !this.isTest(command)) this.expectFailure(command);
      else this.condition(() => this.node(clause));
    }
    const bodies = [...arms.map(({ then }) => then), ...(reachesElse ? [node.else] : [])];
    this.process.branch(
      bodies.map((body) => () => body && void this.node(body)),
      at,
    );
  }

  /** `a && b` is read as a sequence unless `a` is a test: a failure there ends the work anyway. */
  private chain(node: AndOr, first: number): Value | undefined {
    let output: Value | undefined;
    for (let index = first; index < node.commands.length; index++) {
      const command = node.commands[index];
      if (!command) break;
      const result = index === 0 && node.commands.length === 2 ? this.resultForItem(command) : undefined;
      if (result !== undefined) return result === (node.operators[0] === '&&') ? this.chain(node, 1) : undefined;
      const isTest =
        this.isTest(command) ||
        (index + 1 < node.commands.length && SILENCED.test(this.source.text.slice(command.pos, command.end)));
      const goesOnIfTrue = node.operators[index] === '&&';
      if (index === 0 && fixedResult(command) === !goesOnIfTrue && new Set(node.operators).size === 1) break;
      if (isTest) this.condition(() => this.node(command));
      else if (goesOnIfTrue && command.type === 'Command' && reportsFailure(node.commands[index + 1]))
        this.expectFailure(command);
      else output = this.node(command);
      if (index + 1 < node.commands.length && (isTest || node.operators[index] === '||')) {
        this.process.maybe(
          () => this.process.reading.step(() => this.chain(node, index + 1)),
          this.expander.span(node),
        );
        return node.operators[index] === '||' && /^cd /.test(this.source.text.slice(command.pos, command.pos + 3))
          ? output
          : undefined;
      }
    }
    return output;
  }

  private isTest(node: PipelineNode): boolean {
    const last = node.type === 'Pipeline' ? node.commands.at(-1) : node;
    if (last?.type !== 'Command') return last?.type === 'TestCommand' || last?.type === 'ArithmeticCommand';
    const name = last.name?.text ?? '';
    return this.shell.functions.has(name) || (TESTS.test(name) && (!/^["$]/.test(name) || last.args.length === 0));
  }

  private loop(node: For, at: Span): void {
    const name = this.source.slice(node.name.pos, node.name.end);
    const items = node.wordlist ? this.expander.words(node.wordlist).map(({ value }) => value) : [Value.unknown(at)];
    this.expander.noteNames(items);
    const body = this.source.text.slice(node.body.pos, node.body.end);
    const mayStop = /\b(?:break|continue)\b/.test(body);
    const isOverSources = items.every(({ known }) => known !== undefined) && this.compiles(body);
    const pass = (value: Value): void => {
      this.process.assign({ name, value });
      // A test that leads to a jump guards the rest of the body, so it has to leave the item unknown.
      if (isOverSources && !mayStop && !/\b(?:exit|return)\b/.test(body)) this.itemNames.add(name.text);
      this.node(node.body);
      this.itemNames.delete(name.text);
    };
    const once = (): void => pass(Value.unknown(at));
    // Benchmark scripts nest loops many deep, so only lists that can matter are gone through item by item.
    const matters =
      findVariable(name.text) !== undefined ||
      body.includes('ROCR_VISIBLE_DEVICES=') ||
      items.some(({ text }) => WORTH_UNROLLING.test(text)) ||
      isOverSources;
    if (matters && !this.process.variables.get('IFS') && !(mayStop && filtersByCopy(body, name.text)))
      this.process.loop(items, mayStop, pass, at);
    else if (mayStop || items[0]?.known === undefined) this.process.maybe(once, at);
    else this.process.variables.maybe(once, at);
  }
}
