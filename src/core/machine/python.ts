import { dirname, join } from '../../base/paths';
import { type Environment, textOf } from './environment';
import type { MachineFiles } from './machine';
import { findProgram, foldersOf, newestFirst, pathFolders } from './search';

const VENV_NAMES = ['.venv', 'venv', 'env', '.env', '.conda', '.pixi/envs/default'];

/** The package folders of the Python environment that the variables activate, if any. */
export function activatedSitePackages(files: MachineFiles, env: Environment): string[] {
  const prefixes = ['VIRTUAL_ENV', 'CONDA_PREFIX'].flatMap((name) => foldersOf(textOf(env, name))).slice(0, 1);
  return [...foldersOf(textOf(env, 'PYTHONPATH')), ...prefixes.flatMap((prefix) => packageFolders(files, prefix))];
}

/** An activated environment, else the workspace's own, else that of the `python3` on PATH. */
export function findSitePackages(files: MachineFiles, env: Environment, workspaces: readonly string[]): string[] {
  const python = findProgram(files, pathFolders(textOf(env, 'PATH')), 'python3');
  const prefixes = [
    ...workspaces.flatMap((workspace) => VENV_NAMES.map((name) => join(workspace, name))),
    ...(python ? [dirname(dirname(python))] : []),
    ...foldersOf(textOf(env, 'HOME')).map((home) => join(home, '.local')),
    ...['/opt/venv', '/usr/local', '/usr'],
  ];
  return [
    ...new Set([...activatedSitePackages(files, env), ...prefixes.flatMap((prefix) => packageFolders(files, prefix))]),
  ];
}

export function packageFolders(files: MachineFiles, prefix: string): string[] {
  const pythons = ['lib', 'lib64'].flatMap((lib) => newestFirst(files, join(prefix, lib), 'python3'));
  return [...pythons, join(prefix, 'Lib')]
    .flatMap((python) => [join(python, 'site-packages'), join(python, 'dist-packages')])
    .filter((folder) => files.kind(folder) === 'directory');
}

/** From the name of the package's metadata folder, such as `triton-3.8.0.dist-info`. */
export function packageVersion(files: MachineFiles, sitePackages: string, distribution: string): string | undefined {
  const folder = files.list(sitePackages, `${distribution}-`)?.find((name) => name.endsWith('.dist-info'));
  return folder && /-(\d+(?:\.\d+)*)/.exec(folder)?.[1];
}
