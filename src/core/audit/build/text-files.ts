import { InputError } from '../../io/input-error';
import type { FileSystem } from '../../io/interfaces';
import { decodeText } from '../../text/encoding';

export function readText(files: FileSystem, path: string): string {
  return decodeText(files.read(path)).text;
}

/** For files that a build may or may not have. */
export function optionalText(files: FileSystem, path: string): string | undefined {
  try {
    return files.stat(path)?.kind === 'file' ? readText(files, path) : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
