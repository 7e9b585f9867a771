import { parentPort, workerData } from 'node:worker_threads';
import { findRocmFile, Project } from '../../core';
import { nodeFileSystem as files, toCorePath } from '../../node/file-system';
import { openHost } from '../../node/machine';

function search(folders: readonly string[]): string | undefined {
  for (const folder of folders) {
    const found = findRocmFile(files, new Project({ files, root: toCorePath(folder), openHost }));
    if (found) return found;
  }
  return undefined;
}

parentPort?.postMessage(search(workerData as string[]));
