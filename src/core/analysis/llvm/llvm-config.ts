import { dirname, join } from '../../../base/paths';
import { contains } from '../../../base/span';
import type { Command, Facts } from '../../config/facts/facts';
import { HOLE, type Value } from '../../config/facts/value';
import type { Machine } from '../../machine/machine';
import { findProgram, pathFolders } from '../../machine/search';
import { toEnvironment } from '../environments';

const HOLES = new RegExp(HOLE, 'g');
/** Under the prefix of an installed LLVM. */
const ANSWERS = new Map([
  ['--prefix', ''],
  ['--libdir', 'lib'],
  ['--cmakedir', 'lib/cmake/llvm'],
]);

/** Fills in each `$(llvm-config --cmakedir)` and its like from where that program lies. It is never run. */
export function withLlvmConfig(value: Value, { commands, assignments }: Facts, machine: Machine | undefined): Value {
  const setsPath = assignments.some(({ name }) => name === 'PATH');
  return value.replace(HOLES, (hole) => {
    const [command, other] = commands.filter(({ at }) => contains(hole.at, at));
    const isPlain = command?.name?.startsWith('llvm-config') && command.words.length === 2 && !other;
    const folder = isPlain ? ANSWERS.get(command?.words[1]?.value.text ?? '') : undefined;
    const program = command && machine && folder !== undefined ? programOf(command, machine, setsPath) : undefined;
    return program ? join(dirname(dirname(program)), folder ?? '') : hole;
  });
}

function programOf({ words, env }: Command, { files, env: inherited }: Machine, setsPath: boolean): string | undefined {
  const written = words[0]?.value.known ?? '';
  if (written.includes('/')) return written.startsWith('/') ? files.realPath(written) : undefined;
  // An environment holds only what the script itself exports.
  if (setsPath && !env.bindings.has('PATH')) return undefined;
  const path = toEnvironment(env, inherited, () => undefined).get('PATH');
  const found = findProgram(files, pathFolders(path.state === 'set' ? path.text : ''), written);
  return found && files.realPath(found);
}
