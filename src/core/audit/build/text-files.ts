import type { FileSystem } from '../../io/interfaces';
import { decodeText } from '../../text/encoding';
import { unlessDamaged } from '../unless-damaged';

export function readText(files: FileSystem, path: string): string {
  return decodeText(files.read(path)).text;
}

/** For files that a build may or may not have. */
export function optionalText(files: FileSystem, path: string): string | undefined {
  return files.stat(path)?.kind === 'file' ? unlessDamaged(() => readText(files, path)) : undefined;
}
