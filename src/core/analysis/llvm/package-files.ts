import { isInside } from '../../../base/paths';
import type { Facts, Scope } from '../../config/facts/facts';
import type { RuleContext } from '../context';
import { mayCreate } from '../created-paths';
import type { PackageFiles } from './llvm-package';

/** What a command of a script finds: the workspace's files, and outside it those of the machine that it runs on. */
export function packageFilesOf(context: RuleContext, script: Facts, scope: Scope): PackageFiles {
  const { root, workspace } = context;
  const machine = context.machineFor(scope);
  const isOwn = (path: string): boolean => isInside(root, path);
  return {
    // What the script installs may not be what lies there now.
    sees: (path) =>
      !mayCreate(script, path) && (isOwn(path) || (machine !== undefined && machine.files.kind(path) !== 'unknown')),
    list: (folder) => (isOwn(folder) ? workspace.list(folder) : (machine?.files.list(folder) ?? [])),
    read: (file) => (isOwn(file) ? workspace.read(file) : machine?.files.readText(file)),
  };
}
