import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { OpenFile } from '../core';
import { fileError, nodeFileSystem } from './file-system';

/** Writes the chunks to a temporary file that is gone once it is closed. */
export async function spoolToTemporaryFile(chunks: AsyncIterable<Uint8Array>): Promise<OpenFile> {
  let folder: string | undefined;
  try {
    folder = fs.mkdtempSync(path.join(os.tmpdir(), 'rocm-lens-'));
    const file = path.join(folder, 'member');
    await fs.promises.writeFile(file, chunks);
    return nodeFileSystem.open(file);
  } catch (error) {
    throw fileError('write a temporary file in', os.tmpdir(), error);
  } finally {
    // An open file outlives its name, so nothing is left behind even if the process is killed later.
    if (folder) fs.rmSync(folder, { recursive: true, force: true });
  }
}
