import { type Binary, openBinary, type OpenOptions, printable } from '../../core';
import { nodeFileSystem, toCorePath } from '../../node/file-system';
import { spoolToTemporaryFile } from '../../node/spool';

export function openNamedBinary(path: string, onObject?: OpenOptions['onObject']): Promise<Binary> {
  return openBinary(nodeFileSystem, toCorePath(path), { spool: spoolToTemporaryFile, onObject });
}

export function warn(message: string): void {
  process.stderr.write(`rocm-lens: ${printable(message)}\n`);
}
