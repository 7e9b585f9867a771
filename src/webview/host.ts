import type { InspectorApi, InspectorEvent } from '../protocol/inspector';
import { type ClientMessage, RpcClient, type ServerMessage } from '../protocol/rpc';

interface EditorApi {
  postMessage(message: ClientMessage): void;
  getState(): unknown;
  setState(state: unknown): void;
}

declare function acquireVsCodeApi(): EditorApi;

export const editor = acquireVsCodeApi();
export const host = new RpcClient<InspectorApi>((message) => editor.postMessage(message));

const listeners = new Set<(event: InspectorEvent) => void>();

/** Returns the function that stops listening. */
export function onHostEvent(listener: (event: InspectorEvent) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** For what the user asks of the editor. The extension shows any failure itself, as a notification. */
export const act: (...request: Parameters<typeof host.call>) => void = (...request) => {
  host.call(...request).catch(() => undefined);
};

window.addEventListener('message', ({ data }: MessageEvent<ServerMessage | InspectorEvent>) => {
  if ('id' in data) host.receive(data);
  else for (const listener of listeners) listener(data);
});
