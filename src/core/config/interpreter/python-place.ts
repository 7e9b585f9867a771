import type { Span } from '../../../base/span';
import type { Command } from '../facts/facts';
import type { PythonAction, PythonPlace } from '../facts/python';
import { HOLE, type Value } from '../facts/value';
import type { Process } from './process';

/** No script can name it, and branches treat it as they do any variable. */
const ACTIVATED = '<activated>';
const ACTIVATION_SCRIPT = /^(.*?)[\\/]?(?:bin|Scripts)[\\/]activate(?:\.bat|\.ps1)?$/di;
const PROGRAM_IN_PREFIX = /^(.+?)(?:[\\/](?:bin|Scripts))?[\\/][^\\/]+$/d;
const FIRST_ON_PATH = /^([^:;]*(?:env|conda|forge)[^:;]*?)[\\/](?:bin|Scripts)[\\/]?(?:[:;]|$)/d;
/** As `%~dp0` and `$(dirname "$0")` leave it: most likely the script's own folder. */
const UNKNOWN_START = new RegExp(`^${HOLE}/?(?=.)`);
const SYSTEM_PREFIX = /^\/(?:usr(?:\/local)?|bin)$/;

export const SYSTEM_PYTHON: PythonPlace = { name: '' };

/** Undefined goes back to the system's Python. */
export function activate(process: Process, prefix: Value | undefined): void {
  process.variables.set(ACTIVATED, prefix && { value: prefix, exported: true });
}

/** Whether the path is an environment's activation script, which is then followed. */
export function activatesPython(process: Process, path: Value): boolean {
  const [prefix] = path.groups(ACTIVATION_SCRIPT);
  if (prefix) activate(process, prefix);
  return prefix !== undefined;
}

export function placeAt(process: Process, prefix: string): PythonPlace {
  const path = prefix.replaceAll('\\', '/').replace(/(?<=.)\/+$/, '');
  if (SYSTEM_PREFIX.test(path)) return SYSTEM_PYTHON;
  return {
    name: path.slice(path.lastIndexOf('/') + 1).replace(UNKNOWN_START, ''),
    folder: process.locate(path.replace(UNKNOWN_START, '')),
    path: path.startsWith('/') && !path.includes(HOLE) ? path : undefined,
  };
}

/** The environment of a program: the one that it lies in, else the one that is activated, if any. */
export function placeOf(process: Process, program?: Value): PythonPlace | undefined {
  const { variables } = process;
  const prefix =
    program?.groups(PROGRAM_IN_PREFIX)[0] ??
    variables.get(ACTIVATED)?.value ??
    variables.get('VIRTUAL_ENV')?.value ??
    variables.get('PATH')?.value?.groups(FIRST_ON_PATH)[0];
  return prefix && placeAt(process, prefix.text);
}

/** `3.12`, `python3.12` and `cpython-3.12.4` as a specifier. */
export function pythonNamed(text: Value | undefined): Value | undefined {
  const version = text && /(?:^|python[-@]?|pip)(3\.\d+)(?:\.\d+)?(?:\.exe)?$/.exec(text.text)?.[1];
  return version ? text.as(`==${version}.*`) : undefined;
}

export function recordPython(
  process: Process,
  action: PythonAction,
  step: { readonly place: PythonPlace; readonly at: Span; readonly python?: Value; readonly command?: Command },
): void {
  process.reading.facts.pythonSteps.push({ ...step, action, scope: process.scope, env: process.variables.env() });
}
