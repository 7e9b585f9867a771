import { parser } from '@lezer/python';
import { flagsTaking } from '../../../knowledge/flags';
import { isKnownOrMisspelled, someName } from '../../../knowledge/mentions';
import { LISTS_PROVIDERS, PROVIDER_NAMES } from '../../../knowledge/packages';
import type { Value } from '../../facts/value';
import type { Process } from '../../interpreter/process';
import { NAMES_EXTENSION } from './extensions';
import { type Embedded, PythonReader } from './statements';
import { isHarmless } from '../../../knowledge/variable-values';

/** What stands before and after a name that is being set, with the name itself as `§`. */
const SETTING =
  /\[["']§["']\]\s*=[^=]|(?:setdefault|putenv)\(\s*["']§|["']§["']\s*:|(?:[(,"']\s*|export |-D)§=|(?:^|\n)[ \t]*§ ?= ?["']?\d/;
const PROVIDER = new RegExp(`(?<=["'])(?:${PROVIDER_NAMES.join('|')})(?=["'])|${LISTS_PROVIDERS}`, 'g');
/** Every Python file is searched, and a pattern that starts by looking behind is several times slower. */
const QUOTED_PROVIDER = new RegExp(`["'](?:${PROVIDER_NAMES.join('|')})["']`);
/** What follows a name in quotes that is given a plain string. */
const PLAIN_VALUE = /^["']\]?\s*[=,:]\s*["']([^"'\\]*)["']\s*(?:[),}#\r\n]|$)/;
const SETTING_REACH = 80;
const COMPILES = new RegExp(`(?:${flagsTaking('targets')})=|["']hipcc\\b`);

/** ROCm projects hold thousands of Python files that name its variables, and few that set one. */
export function setsSomething(text: string): boolean {
  const isSet = (name: string, start: number): boolean => {
    const end = start + name.length;
    const plain = PLAIN_VALUE.exec(text.slice(end, end + SETTING_REACH))?.[1];
    if (plain !== undefined && isHarmless(name, plain)) return false;
    return SETTING.test(
      `${text.slice(Math.max(0, start - SETTING_REACH), start)}§${text.slice(end, end + SETTING_REACH)}`,
    );
  };
  if (text.includes('cpp_extension') && NAMES_EXTENSION.test(text)) return true;
  return someName(text, (name, start) => isKnownOrMisspelled(name) && isSet(name, start)) || COMPILES.test(text);
}

export function namesProvider(text: string): boolean {
  return text.includes(LISTS_PROVIDERS) || QUOTED_PROVIDER.test(text);
}

export function providersIn(source: Value): Value[] {
  return source.replace(/^\s*#.*/gm, () => '').matches(PROVIDER);
}

/** `end` runs after the module's last statement, before the functions that it never calls are read. */
export function readPython(process: Process, source: Value, end: () => void, embedded?: Embedded): void {
  const reader = new PythonReader(process, source, embedded);
  reader.block(parser.parse(source.text).topNode);
  end();
  reader.readUncalledFunctions();
}
