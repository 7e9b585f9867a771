import { type Binary, openBinary, type OpenOptions } from '../../core';
import { nodeFileSystem, toCorePath } from '../../node/file-system';
import { spoolToTemporaryFile } from '../../node/spool';

export function openNamedBinary(path: string, onObject?: OpenOptions['onObject']): Promise<Binary> {
  return openBinary(nodeFileSystem, toCorePath(path), { spool: spoolToTemporaryFile, onObject });
}
