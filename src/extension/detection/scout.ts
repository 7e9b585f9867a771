import { parentPort, workerData } from 'node:worker_threads';
import { findRocmFile, Project } from '../../core';
import { nodeFileSystem, toCorePath } from '../../node/file-system';
import { openHost } from '../../node/machine';

const found = (workerData as string[]).reduce<string | undefined>(
  (file, folder) => file ?? findRocmFile(new Project({ files: nodeFileSystem, root: toCorePath(folder), openHost })),
  undefined,
);
parentPort?.postMessage(found);
