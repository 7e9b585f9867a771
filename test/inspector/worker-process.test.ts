import { afterEach, expect, test } from 'vitest';
import { WorkerProcess } from '../../src/extension/inspector/worker-process';
import { Cancelled, RpcClient, RpcServer } from '../../src/protocol/rpc';
import { scratchFolder } from '../support/scratch';

const WORKER = `process.on('message', ({ id, method }) => {
  process.send({ kind: 'progress', id, progress: { message: String(process.pid) } });
  if (method === 'spin') for (;;);
  if (method === 'crash') process.exit(3);
  process.send({ kind: 'result', id, value: process.pid });
});`;

const script = `${scratchFolder({ 'worker.js': WORKER })}/worker.js`;
let worker;
afterEach(() => worker?.dispose());

function connect(handlers) {
  const failures = [];
  const server = new RpcServer(
    handlers,
    (message) => client.receive(message),
    (error) => failures.push(error),
  );
  const client = new RpcClient((message) => server.receive(message));
  return { client, failures };
}

test('replies find their requests in any order', async () => {
  const { client } = connect({ wait: (ms) => new Promise((resolve) => setTimeout(resolve, ms, ms)) });
  expect(await Promise.all([client.call('wait', 30), client.call('wait', 1)])).toEqual([30, 1]);
});

test('a failure and an unknown method get an error reply', async () => {
  const { client, failures } = connect({ read: () => Promise.reject(new Error('cut off')) });
  await expect(client.call('read')).rejects.toThrow('cut off');
  await expect(client.call('constructor')).rejects.toThrow('Unknown request: constructor');
  expect(failures).toHaveLength(2);
});

test('a cancel reaches the handler', async () => {
  let seen;
  const { client } = connect({ read: (_, { signal }) => new Promise(() => (seen = signal)) });
  const controller = new AbortController();
  const reading = client.call('read', null, { signal: controller.signal });
  controller.abort();
  await expect(reading).rejects.toBeInstanceOf(Cancelled);
  expect(seen.aborted).toBe(true);
});

test('cancelling a busy worker ends it, and the requests behind are still answered', async () => {
  worker = new WorkerProcess(script, () => undefined);
  const first = await worker.call('pid');
  const controller = new AbortController();
  const spinning = worker.call('spin', null, { signal: controller.signal, onProgress: () => controller.abort() });
  const behind = worker.call('pid');
  await expect(spinning).rejects.toBeInstanceOf(Cancelled);
  expect(await behind).not.toBe(first);
  await expect.poll(() => isRunning(first), { timeout: 30_000 }).toBe(false);
});

test('a crash fails its request with the cause, and the next request starts a new worker', async () => {
  worker = new WorkerProcess(script, () => undefined);
  await expect(worker.call('crash')).rejects.toThrow('exit code 3');
  expect(isRunning(await worker.call('pid'))).toBe(true);
});

function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
