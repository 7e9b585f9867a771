import { type Binary, type FileSystem, openBinary, type OpenOptions } from '../../core';
import { toCorePath } from '../../node/file-system';
import { spoolToTemporaryFile } from '../../node/spool';

export function openNamedBinary(files: FileSystem, path: string, onObject?: OpenOptions['onObject']): Promise<Binary> {
  return openBinary(files, toCorePath(path), { spool: spoolToTemporaryFile, onObject });
}
