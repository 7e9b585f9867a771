import { dirname, resolvePath } from '../../../base/paths';
import { HOLE, type Value } from '../facts/value';
import { Process } from '../interpreter/process';
import type { Reading } from '../interpreter/reading';
import { inheritance } from '../languages/inheritance';
import { parseJson } from '../languages/json';
import { child, itemsOf, type Node, scalar, scalars } from '../languages/tree';
import { envSettings } from './env-node';
import type { Format } from './format';
import { JSON_SPELLING } from './spelling';

export const cmakePresets: Format = {
  id: 'cmake-presets',
  path: /\/CMake(?:User)?Presets\.json$/,
  comment: undefined,
  spelling: JSON_SPELLING,
  traits: () => ({ layered: true }),
  read(reading, source) {
    const root = parseJson(source, reading);
    const own = itemsOf(child(root, 'configurePresets'));
    const known = [...own];
    const folder = dirname(reading.facts.file);
    for (const path of [...scalars(child(root, 'include')).map(({ text }) => text), 'CMakePresets.json']) {
      reading.include(resolvePath(folder, path), (other) =>
        known.push(...itemsOf(child(parseJson(other, reading.aside()), 'configurePresets'))),
      );
    }
    const byName = new Map(known.toReversed().map((preset) => [scalar(preset, 'name')?.text, preset]));
    // Of several parents, the first wins.
    const inherited = inheritance(reading, (preset) =>
      scalars(child(preset, 'inherits'))
        .flatMap(({ text }) => byName.get(text) ?? [])
        .reverse(),
    );
    for (const preset of own) readPreset(reading, inherited(preset), scalar(preset, 'hidden')?.text === 'true');
  },
};

function readPreset(reading: Reading, preset: Node, hidden: boolean): void {
  const windows =
    scalar(preset, 'condition', 'rhs')?.text === 'Windows' && scalar(preset, 'condition', 'type')?.text === 'equals';
  const process = Process.forFile(reading, { kind: 'host', windows }).spawn('job', {
    uncertain: hidden ? 'partial' : undefined,
  });
  const name = scalar(preset, 'name');
  const macros: Record<string, string | undefined> = { sourceDir: process.cwd, presetName: name?.text };
  const expand = (text: Value): Value =>
    text.replace(/\$(\w*)\{(\w+)\}/g, (found, [, space, key = '']) =>
      space === 'env' ? process.valueOf(key, found.at) : space ? HOLE : (macros[key] ?? HOLE),
    );
  for (const setting of envSettings(child(preset, 'environment')))
    process.setEnv({ ...setting, value: expand(setting.value) });
  const variables = new Map(
    (child(preset, 'cacheVariables')?.entries ?? []).flatMap(({ key, node }) => {
      const value = node.scalar ?? scalar(node, 'value');
      return value
        ? [[key.text, process.record({ name: key, value: expand(value), valueAt: value.at }, 'cmake')] as const]
        : [];
    }),
  );
  if (hidden) return void process.markEnv('kept'); // Only a part of the presets that inherit it.
  const { at } = name ?? preset;
  const toolchain = scalar(preset, 'toolchainFile');
  const binaryDir = scalar(preset, 'binaryDir');
  const built = binaryDir && expand(binaryDir).known;
  const buildFolder = built === undefined ? undefined : resolvePath(dirname(reading.facts.file), built);
  reading.facts.cmakeRuns.push({
    variables,
    options: [],
    env: process.variables.env(),
    scope: process.scope,
    at,
    buildFolder,
    toolchainFile: toolchain && expand(toolchain),
    listFile: process.locate('CMakeLists.txt'),
  });
  process.finish(`preset ${name?.text ?? ''}`, at);
}
