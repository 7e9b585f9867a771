import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { OpenFile } from '../core';
import { fileError, nodeFileSystem } from './file-system';

const unwritable = (error: unknown): Error => fileError('write a temporary file in', os.tmpdir(), error);
const newFolder = (): string => fs.mkdtempSync(path.join(os.tmpdir(), 'rocm-lens-'));
const remove = (folder: string): void => fs.rmSync(folder, { recursive: true, force: true });

/** Except on Windows an open file outlives its name, so even a killed process leaves nothing behind. */
function goneOnClose<T extends { close(): void }>(file: T, folder: string): T {
  if (process.platform !== 'win32') remove(folder);
  return {
    ...file,
    close() {
      file.close();
      remove(folder);
    },
  };
}

/** Writes the chunks to a temporary file that is gone once it is closed. */
export async function spoolToTemporaryFile(chunks: AsyncIterable<Uint8Array>): Promise<OpenFile> {
  let folder: string | undefined;
  try {
    const name = path.join((folder = newFolder()), 'member');
    await fs.promises.writeFile(name, chunks);
    return goneOnClose(nodeFileSystem.open(name), folder);
  } catch (error) {
    if (folder) remove(folder);
    throw unwritable(error);
  }
}

/** An empty one, open for writing and reading. */
export function openTemporaryFile(): { readonly descriptor: number; readonly close: () => void } {
  try {
    const folder = newFolder();
    const descriptor = fs.openSync(path.join(folder, 'output'), 'w+');
    return goneOnClose({ descriptor, close: () => fs.closeSync(descriptor) }, folder);
  } catch (error) {
    throw unwritable(error);
  }
}
