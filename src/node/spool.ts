import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { OpenFile } from '../core';
import { fileError, nodeFileSystem } from './file-system';

async function fill(folder: string, chunks: AsyncIterable<Uint8Array>): Promise<OpenFile> {
  const remove = (): void => fs.rmSync(folder, { recursive: true, force: true });
  const name = path.join(folder, 'member');
  try {
    await fs.promises.writeFile(name, chunks);
    const file = nodeFileSystem.open(name);
    // Except on Windows an open file outlives its name, so even a killed process leaves nothing behind.
    if (process.platform !== 'win32') remove();
    return {
      ...file,
      close() {
        file.close();
        remove();
      },
    };
  } catch (error) {
    remove();
    throw error;
  }
}

/** Writes the chunks to a temporary file that is gone once it is closed. */
export async function spoolToTemporaryFile(chunks: AsyncIterable<Uint8Array>): Promise<OpenFile> {
  try {
    return await fill(fs.mkdtempSync(path.join(os.tmpdir(), 'rocm-lens-')), chunks);
  } catch (error) {
    throw fileError('write a temporary file in', os.tmpdir(), error);
  }
}
