import type { ParseError } from 'unbash';
import type { Binding, Scope } from '../../facts/facts';
import { Value, HOLE } from '../../facts/value';
import type { Written } from '../../facts/written-file';
import type { Process } from '../../interpreter/process';
import type { ShellState } from './builtins';
import { topLevel } from './context';
import { leaves } from './reachability';
import { Script } from './script';
import { type SectionCache, sectionsOf } from './sections';
import { readWritten } from '../written-files';
import { setParameters } from './parameters';

export interface ShellFunction {
  readonly run: () => void;
  /** The positional parameters that its body uses: digits, and `@`. */
  readonly parameters: readonly string[];
  readonly returnsEarly: boolean;
  readonly compiles: boolean;
  calls: number;
  running: boolean;
}

/** Receives each line that a script appends to a file, as CI steps do with $GITHUB_ENV. */
type AppendListener = (file: string, line: Value) => void;

/** One shell process: its functions and options, across the files that it sources. */
export class Shell implements ShellState {
  exportAll = false;
  readonly functions = new Map<string, ShellFunction>();
  /** What the running function's parameters and local variables hide until it returns. */
  hidden: Map<string, Binding | undefined> | undefined;
  functionScope: Scope | undefined;

  constructor(
    readonly process: Process,
    private readonly onAppend?: AppendListener,
  ) {}

  run(script: Value, cache?: SectionCache): void {
    const context = topLevel();
    for (const { source, statements, errors } of sectionsOf(script, cache)) {
      const exit = statements.find(leaves);
      // A part that is not known may well be the `&&` that the parser misses.
      const isAtHole = errors[0] && source.text.startsWith(HOLE, errors[0].pos);
      if (errors[0] && !isAtHole && errors[0].pos <= (exit?.end ?? Infinity)) this.noteSyntaxError(source, errors[0]);
      new Script(this, source, errors, context).statements(statements);
      if (exit) return; // What follows may be an installer's payload.
    }
  }

  source(path: Value): boolean {
    const { reading, variables } = this.process;
    return reading.include(this.process.locate(path.text), (source, file) => {
      const outer = variables.get('BASH_SOURCE');
      variables.set('BASH_SOURCE', { value: Value.implied(file, path.at), exported: false });
      this.run(source);
      variables.set('BASH_SOURCE', outer);
    });
  }

  /** Runs a script file as a program of its own. Undefined arguments are unknown. */
  start(path: Value, source: Value, args?: readonly Value[], cache?: SectionCache): void {
    const { variables } = this.process;
    for (const name of ['0', 'BASH_SOURCE']) variables.set(name, { value: path, exported: false });
    if (args) setParameters(variables, [...'@123456789'], args, path.at);
    if (/^#!.*\bbash\b/.test(source.text) && !source.text.includes('xpg_echo')) this.process.shell = 'bash';
    this.exportAll = /^#!.*sh +-[b-z]*a/.test(source.text);
    this.run(source, cache);
  }

  /** Makes a variable local. It is exported if the one that it hides is. */
  shadow(name: Value): void {
    if (!this.hidden) return;
    const { variables } = this.process;
    const outer = variables.get(name.text);
    if (!this.hidden.has(name.text)) this.hidden.set(name.text, outer);
    if (outer) variables.set(name.text, { value: Value.unknown(name.at), exported: outer.exported });
  }

  /** Reads code that runs in some later session, if at all. */
  runLater(code: Value): void {
    const later = this.process.spawn('branch');
    readShell(later, code);
    later.markEnv('kept');
  }

  /** `target` is the file as the script spells it. */
  write(target: string, written: Written): void {
    if (written.appends) for (const line of written.text.split('\n')) this.onAppend?.(target, line);
    readWritten(this.process, written, readShell);
  }

  /** Functions that the script never calls may be called by whoever sources it. */
  runUncalledFunctions(): void {
    for (const { calls, run } of [...this.functions.values()]) if (calls === 0) this.process.hypothetically(run);
  }

  private noteSyntaxError(source: Value, { message, pos }: ParseError): void {
    const reason = /^unterminated (?:double |single )?quote|^expected '\w+'/.exec(message)?.[0] ?? 'a syntax error';
    const at = source.spanOf(pos, Math.min(pos + 1, source.text.length));
    this.process.reading.syntaxError(at, `This shell code has a fault (${reason})`);
  }
}

/** Reads shell code that another format embeds. */
export function readShell(process: Process, source: Value, onAppend?: AppendListener): void {
  new Shell(process, onAppend).run(source);
}

export function runInChildShell(process: Process, script: Value, shell?: string): void {
  const child = process.spawn('subshell', { variables: process.variables.forChild() });
  if (shell === 'bash') child.shell = shell;
  process.reading.step(() => child.ephemeral('subshell', script, () => readShell(child, script)));
}
