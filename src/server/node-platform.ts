import path from 'node:path';
import { Worker } from 'node:worker_threads';
import type { Machine } from '../core';
import { nodeFileSystem } from '../node/file-system';
import { openHost, processVariables } from '../node/machine';
import type { Platform } from './platform';

/** What a program on that machine starts with: the editor's variables, or those that a profile recorded. */
export function variablesOn(machine: Machine): Readonly<Record<string, string | undefined>> {
  return machine.kind === 'host' ? processVariables() : machine.env;
}

export const nodePlatform: Platform = {
  files: nodeFileSystem,
  openHost,
  run: (job, input, signal) =>
    new Promise((resolve, reject) => {
      const worker = new Worker(path.join(__dirname, 'server-worker.js'), { workerData: { job, input } });
      const cancel = (): void => void worker.terminate();
      signal?.addEventListener('abort', cancel);
      worker.once('message', resolve).once('error', reject);
      worker.once('exit', () => {
        signal?.removeEventListener('abort', cancel);
        reject(new Error(`the job '${job}' ended with no result`));
      });
    }),
};
