import type { Scope, Word } from '../../facts/facts';
import { HOLE, Value } from '../../facts/value';
import type { Process } from '../../interpreter/process';
import { activate, activatesPython } from '../../interpreter/python-place';
import { setParameters } from './parameters';

export interface ShellState {
  readonly process: Process;
  /** `set -a`. */
  exportAll: boolean;
  /** The scope of the running function's own commands, outside its loops and conditions. */
  readonly functionScope: Scope | undefined;
  /** Reads a file in this shell. False when it cannot be found. */
  source(path: Value): boolean;
}

type Builtin = (shell: ShellState, args: readonly Word[]) => void;

/** Scripts that are known to leave ROCm's variables alone. */
const HARMLESS_SOURCE = /\/activate$|conda\.sh$|\.cargo\/env$|nvm\.sh$|os-release$/;

const names = (args: readonly Word[]): Value[] =>
  args.map(({ value }) => value).filter(({ text }) => /^[A-Za-z_]\w*$/.test(text));

/** Code that cannot be read may use, export or change any variable. */
const markEnvironmentUnknown: Builtin = ({ process }) => {
  process.markEnv('launched');
  process.variables.markEnvironmentUnknown();
};

const source: Builtin = (shell, [path, environment]) => {
  if (path?.value.text === 'activate') return activate(shell.process, environment?.value);
  if (path && activatesPython(shell.process, path.value)) return;
  if (path && !shell.source(path.value) && !HARMLESS_SOURCE.test(path.value.text)) markEnvironmentUnknown(shell, []);
};

const changeDirectory: Builtin = ({ process }, args) => {
  process.changeDirectory(args.find(({ value }) => !/^-[-LP]$/.test(value.text))?.value);
};

const readInto: Builtin = ({ process }, args) => {
  for (const name of names(args)) process.assign({ name, value: Value.unknown(name.at) });
};

const forgetParameters: Builtin = ({ process }) =>
  [...'@123456789'].forEach((name) => process.variables.markUnknown(name));

/** Followed only where it runs exactly once for each call. */
const shift: Builtin = (shell, [count]) => {
  const { variables, scope } = shell.process;
  const { items, value } = variables.get('@') ?? {};
  const by = Number(count?.value.text ?? 1);
  const isKnown = scope === shell.functionScope && by >= 0 && items?.slice(0, by).every(({ text }) => text !== HOLE);
  if (isKnown && items && value) setParameters(variables, [...'@123456789'], items.slice(by), value.at);
  else forgetParameters(shell, []);
};

export const BUILTINS: ReadonlyMap<string, Builtin> = new Map<string, Builtin>([
  ['source', source],
  ['.', source],
  ['source_env', source],
  ['deactivate', ({ process }) => activate(process, undefined)],
  ['cd', changeDirectory],
  ['pushd', changeDirectory],
  ['popd', ({ process }) => process.changeDirectory(undefined)],
  ['read', readInto],
  ['mapfile', readInto],
  ['readarray', readInto],
  ['getopts', readInto],
  ['eval', markEnvironmentUnknown],
  ['unset', ({ process }, args) => names(args).forEach(({ text }) => process.unset(text))],
  ['shift', shift],
  [
    'set',
    (shell, args) => {
      const options = args.map(({ value }) => value.text).join(' ');
      const [, sign] = /(?:^| )([-+])(?:[b-z]*a[a-z]*|[a-z]*o allexport)(?: |$)/.exec(options) ?? [];
      if (sign) shell.exportAll = sign === '-';
      if (/^[^-+]|(?:^| )--(?: |$)/.test(options)) forgetParameters(shell, []);
    },
  ],
  [
    'dotenv',
    (shell, [path]) => {
      const { exportAll } = shell;
      shell.exportAll = true;
      if (path) shell.source(path.value);
      shell.exportAll = exportAll;
    },
  ],
]);
