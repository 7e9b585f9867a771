import { createHash } from 'node:crypto';
import type { DeviceCompile } from '../../core';

/** What cannot be seen, or would reorder the text, is spelled out. */
function visible(text: string): string {
  return text.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
}

/** Without its blank lines, which could push the rest out of sight. */
function configText(text: string): string {
  const lines = text.split(/\r?\n/).map((line) => visible(line.replaceAll('\t', ' ').trim()));
  return lines.filter(Boolean).join('\n');
}

/** As a shell would take it. */
function quoted(word: string): string {
  if (/^[\w@%+=:,./-]+$/.test(word)) return word;
  return `'${visible(word).replaceAll("'", `'\\''`)}'`;
}

function commandWords({ env, program, args }: DeviceCompile, output: string): string[] {
  const settings = Object.entries(env).map(([name, value]) => `${name}=${quoted(value)}`);
  return [...settings, ...[program, ...args, '-o', output].map(quoted)];
}

/** All that the user accepts. `separator` stands before each option. */
export function commandText(compile: DeviceCompile, output: string, separator = ' '): string {
  const command = commandWords(compile, output).map(
    (word, index) => (index === 0 ? '' : /^'?-/.test(word) ? separator : ' ') + word,
  );
  const configs = Object.entries(compile.configs).map(
    ([path, text]) => `\n\nIt reads more options from ${quoted(path)}:\n${configText(text)}`,
  );
  return `cd ${quoted(compile.directory)}\n${command.join('')}${configs.join('')}`;
}

/** Changes with anything that `commandText` shows, but for the temporary folder. */
export function fingerprintOf({ directory, env, program, args, configs }: DeviceCompile): string {
  return createHash('sha256')
    .update(JSON.stringify([directory, env, program, args, configs]))
    .digest('hex');
}
