import { dirname, join, resolvePath } from '../../base/paths';
import type { FileSystem } from '../io/interfaces';
import { optionalText, readText } from '../io/text';
import { type BuildStep, stepsOfRule, withoutUnreadFlags } from './build-step';
import { simpleCommands, withResponseFiles } from './generated-commands';
import { type NinjaEdge, readNinja } from './ninja';
import { readNinjaLog } from './ninja-log';

export function ninjaSteps(files: FileSystem, path: string): BuildStep[] {
  const folder = dirname(path);
  const edges = readNinja(path, (file) => readText(files, file));
  const log = readNinjaLog(optionalText(files, join(folder, '.ninja_log')) ?? '');
  const targets = customTargets(edges);
  return edges.flatMap((edge) => {
    if (edge.rule === 'phony' || edge.value('generator')) return [];
    const absolute = (file: string): string => resolvePath(folder, file);
    const responseFile = edge.value('rspfile');
    // Ninja deletes a response file after use, so its words come from the manifest.
    const readResponse = (file: string): string | undefined =>
      responseFile && file === absolute(responseFile) ? edge.value('rspfile_content') : optionalText(files, file);
    const commands = simpleCommands(withoutUnreadFlags(edge.value('command')), folder).map((command) => ({
      argv: withResponseFiles(command, readResponse),
      directory: command.directory,
      settings: command.settings,
      target: targets.get(edge.outputs[0] ?? ''),
    }));
    const declared = { inputs: edge.inputs.map(absolute), outputs: edge.outputs.map(absolute) };
    const isOutdated = (): boolean | undefined => log.commandChanged(edge);
    return stepsOfRule(commands, declared).map((step) => Object.assign(step, { at: edge.at, isOutdated }));
  });
}

/** CMake lists what a custom target depends on in a phony edge named after it. */
function customTargets(edges: readonly NinjaEdge[]): Map<string, string> {
  const targets = new Map<string, string>();
  for (const { outputs, inputs } of edges) {
    const name = /(?:^|\/)CMakeFiles\/([^/.]+)$/.exec(outputs[0] ?? '')?.[1];
    if (name !== undefined) for (const output of [...inputs, ...outputs]) targets.set(output, name);
  }
  return targets;
}
