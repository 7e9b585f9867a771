import path from 'node:path';
import { Worker } from 'node:worker_threads';
import { nodeFileSystem } from '../node/file-system';
import { openHost } from '../node/machine';
import type { Platform } from './platform';

export const nodePlatform: Platform = {
  files: nodeFileSystem,
  openHost,
  run: (job, root, signal) =>
    new Promise((resolve, reject) => {
      const worker = new Worker(path.join(__dirname, 'server-worker.js'), { workerData: { job, root } });
      const cancel = (): void => void worker.terminate();
      signal.addEventListener('abort', cancel);
      worker.once('message', resolve).once('error', reject);
      worker.once('exit', () => {
        signal.removeEventListener('abort', cancel);
        reject(new Error(`the job '${job}' ended with no result`));
      });
    }),
};
