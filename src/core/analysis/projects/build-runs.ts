import { basename, dirname } from '../../../base/paths';
import type { Span } from '../../../base/span';
import { programName, quotedWords, removeQuotes } from '../../command-line/words';
import type { CMakeRun, Command, Env, PythonStep, Scope } from '../../config/facts/facts';
import { HOLE, Value } from '../../config/facts/value';
import { settingOf } from '../../config/interpreter/process';
import { textsOf } from '../../config/programs/arguments';
import { definitionOf } from '../../config/programs/cmake';
import { programIs } from '../../knowledge/programs';
import { projectOfPackage } from '../../knowledge/projects';
import { parseRequirement, type Requirement } from '../../packages/requirement';
import { folderOf } from './checkouts';

export interface GivenOption {
  readonly name: string;
  readonly nameAt: Span;
  readonly value: Value;
}

/** A command that configures or builds some source code. */
export interface BuildRun {
  /** `python` is pip or a setup script; `script` is `configure` or a project's own. */
  readonly tool: 'cmake' | 'python' | 'make' | 'script';
  readonly at: Span;
  readonly scope: Scope;
  readonly env: Env;
  readonly options: ReadonlyMap<string, GivenOption>;
  /** False when unknown words, a preset or a toolchain file may set more. */
  readonly complete: boolean;
  /** The source folder, as far as it is known; or else what pip is asked for. */
  readonly folder?: string;
  readonly requirement?: Requirement;
  readonly buildFolder?: string;
  /** The CMakeLists.txt that it configures, when that is in the workspace. */
  readonly listFile?: string;
  readonly script?: string;
  readonly generator?: Value;
}

type CMakeOptions = Pick<BuildRun, 'options' | 'complete' | 'generator'>;

const SETS_MORE = new RegExp(
  `^(?:-D)?\\w*${HOLE}[^/]*$|^(?:-C|-T|--preset|--toolchain)|^-D\\s*CMAKE_(?:TOOLCHAIN_FILE|PROJECT_\\w*INCLUDE)`,
);
const SCRIPT = /^(?:configure(?:-\w+)?|build\.(?:sh|bat|py)|install\.sh|setup\w*\.py)$/;
const MAY_BUILD = /configure|build|setup|wheel|install\.sh/;
const PIP_SETTING = /^(?:-C|--config-settings?=)?cmake\.(args=|define\.)(.*)$/ds;

/** Whether CMake takes the value for true, or it is a list or path. */
export function isOn(option: GivenOption | undefined): option is GivenOption {
  return option?.value.known !== undefined && !/^(?:|0|off|no?|false)$/i.test(option.value.text.trim());
}

export function cmakeOptions(words: readonly Value[], env: Env): CMakeOptions {
  const options = new Map<string, GivenOption>();
  let generator = env.bindings.get('CMAKE_GENERATOR')?.value;
  let complete = !env.bindings.get('CMAKE_TOOLCHAIN_FILE')?.value;
  for (const [index, written] of words.entries()) {
    const previous = words[index - 1];
    if (/^-[SB]$/.test(previous?.text ?? '')) continue;
    const word = previous && /^-[DG]$/.test(previous.text) ? Value.concat([previous, written], written.at) : written;
    const { name, value } = definitionOf(word) ?? {};
    if (name && value) options.set(name.text, { name: name.text, nameAt: name.at, value });
    if (word.text.startsWith('-G')) generator = word.slice(2);
    if (SETS_MORE.test(word.text)) complete = false;
  }
  return { options, complete, generator: options.get('CMAKE_GENERATOR')?.value ?? generator };
}

export function runOfCMake({ command, configures, listFile }: CMakeRun): BuildRun | undefined {
  const { source, build } = configures ?? {};
  if (!command || !source) return undefined;
  const { at, scope, env, words } = command;
  const given = cmakeOptions(
    words.slice(1).map(({ value }) => value),
    env,
  );
  // In `cmake -B build $ARGS`, the unknown word is taken for options.
  const isHere = source === HOLE && build !== '.' && !words.some(({ value }) => value.text.startsWith('-S'));
  const folders = { folder: folderOf(command, isHere ? '.' : source), buildFolder: folderOf(command, build) };
  // After a `cd` that was not followed, the file that was found may be another project's.
  return { tool: 'cmake', at, scope, env, ...given, ...folders, listFile: command.folder ? undefined : listFile };
}

/** What scikit-build and setup scripts hand on to CMake. */
function pythonOptions(env: Env, command: Command | undefined): CMakeOptions {
  const valueOf = (name: string): Value[] => [env.bindings.get(name)?.value ?? []].flat();
  const words = [
    ...valueOf('CMAKE_ARGS')
      .map((value) => value.trim().replace(/^"(?=-[^"]*"$)|(?<=^"-[^"]*)"$/g, () => ''))
      .flatMap((value) => quotedWords(value).map((word) => removeQuotes(word))),
    ...valueOf('SKBUILD_CMAKE_ARGS').flatMap((value) => value.split(';')),
    ...(command?.words ?? []).flatMap(({ value }) => {
      const [kind, rest] = value.groups(PIP_SETTING);
      if (!kind || !rest) return [];
      return kind.text === 'args=' ? rest.split(';') : [Value.concat([rest.as('-D'), rest], rest.at)];
    }),
  ];
  return cmakeOptions(words, env);
}

/** One for each package or folder that the step installs. */
export function runsOfInstall({ action, at, scope, env, command }: PythonStep): BuildRun[] {
  if (action.kind !== 'install' || action.install.tool === 'conda') return [];
  const { wanted, locked = [], constraints = [] } = action.install;
  const common = { tool: 'python', at, scope, env, ...pythonOptions(env, command) } as const;
  return wanted.flatMap(({ text }): BuildRun[] => {
    const requirement = parseRequirement(text.text);
    const { name, url, wheel, specifier } = requirement;
    if (wheel) return [];
    if (url !== undefined && !url.includes('://'))
      return command ? [{ ...common, folder: folderOf(command, url.replace(/\[.*/, '')) }] : [];
    const pin = requirement.pin ?? locked.find((each) => each.name === name)?.version.text;
    const isConstrained = constraints.some((each) => parseRequirement(each.text).name === name);
    return [{ ...common, requirement: { ...requirement, pin, specifier: isConstrained ? undefined : specifier } }];
  });
}

/** Of `pip wheel NAME`, `uv add NAME` and their like, which build a known project without being an install step. */
export function runsOfRequest(command: Command): BuildRun[] {
  const { name = '', words, at, scope, env } = command;
  if (!/^(?:pip|python|uv$|poetry$|pdm$)/.test(name)) return [];
  const texts = textsOf(words);
  if (!/^(?:(?:\S+ -m )?\S*pip[\d.]* wheel|\S*(?:uv|poetry|pdm) add) /.test(texts.join(' '))) return [];
  // Another index may hold a wheel that is ready.
  if (texts.some((text) => /^(?:-[icf]$|--(?:extra-)?index|--find-links|--source|--constraint)/.test(text))) return [];
  return texts.flatMap((text, index): BuildRun[] => {
    const requirement = parseRequirement(text);
    if (!projectOfPackage(requirement.name ?? '') || /^(?:-w|--wheel-dir)$/.test(texts[index - 1] ?? '')) return [];
    return [{ tool: 'python', at, scope, env, requirement, ...pythonOptions(env, command) }];
  });
}

/** Of make, a build script, or pip when it only builds a wheel. */
export function runOfCommand(command: Command): BuildRun | undefined {
  const { name = '', words, at, scope, env } = command;
  if (!programIs(name, 'make') && !words.slice(0, 4).some(({ value }) => MAY_BUILD.test(value.text))) return undefined;
  const texts = textsOf(words);
  const values = words.slice(1).map(({ value }) => value);
  const common = { at, scope, env, complete: !values.some(({ text }) => text.startsWith(HOLE)) };
  const optionsOf = (parts: (Value | undefined)[][]): Map<string, GivenOption> =>
    new Map(
      parts.flatMap(([key, value]) =>
        key ? [[key.text, { name: key.text, nameAt: key.at, value: value ?? key.as('yes') }]] : [],
      ),
    );
  if (programIs(name, 'make')) {
    const settings = values.flatMap((value) => settingOf(value) ?? []);
    const folder = folderOf(command, texts.includes('-C') ? texts[texts.indexOf('-C') + 1] : '.');
    return { ...common, tool: 'make', folder, options: optionsOf(settings.map((each) => [each.name, each.value])) };
  }
  const path = (programIs(name, 'python', 'shell') ? texts[1] : texts[0]) ?? '';
  const script = programName(path);
  const buildsWheel = /^(?:\S*pip[\d.]* wheel .*(?<= )\.(?: |$)|\S+ -m build\b)/.test(texts.join(' '));
  if (!SCRIPT.test(script) && !buildsWheel) return undefined;
  const folder = buildsWheel ? folderOf(command) : dirname(folderOf(command, path));
  if (buildsWheel || script.startsWith('setup'))
    return { ...common, tool: 'python', folder, script, ...pythonOptions(env, command) };
  const options = optionsOf(values.map((value) => value.groups(/^(--[\w-]+)(?:=(.*))?$/ds)));
  return { ...common, tool: 'script', folder, script: basename(script), options };
}
