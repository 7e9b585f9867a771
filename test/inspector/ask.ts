import { createHandlers } from '../../src/extension/inspector/worker/handlers';

const handlers = createHandlers();
let generation = 0;

/** Puts a request to the worker's handlers, with the answer as it is after the trip to the webview. */
export async function ask(method, { roots = [], unsaved = {}, ...params } = {}) {
  const answer = await handlers[method](
    { ...params, workspace: { roots, unsaved, generation: ++generation } },
    { onProgress: () => undefined },
  );
  return answer === undefined ? undefined : JSON.parse(JSON.stringify(answer));
}

export function kernelsOf(file, query = {}) {
  return ask('kernels', { file, offset: 0, count: 1000, ...query });
}
