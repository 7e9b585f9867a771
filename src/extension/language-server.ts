import * as vscode from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { messageOf } from '../base/input-error';
import { IDLE_NOTIFICATION, type ServerRequests } from '../protocol/server';

/** `dormant` until the workspace shows a sign of ROCm, or a command needs the server. */
type ServerState = 'dormant' | 'starting' | 'running' | 'stopped';

export class LanguageServer implements vscode.Disposable {
  state: ServerState = 'dormant';
  private readonly changed = new vscode.EventEmitter<void>();
  /** Fires when the state changes, and when the server has finished a round of checks. */
  readonly onDidChange = this.changed.event;
  private client?: Promise<LanguageClient>;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly log: vscode.LogOutputChannel,
  ) {}

  start(): Promise<LanguageClient> {
    return (this.client ??= this.launch());
  }

  /** Takes a new client, since one that has given up after repeated crashes does not start again. */
  async restart(): Promise<void> {
    this.client = this.stop().then(() => this.launch());
    await this.client;
  }

  async request<M extends keyof ServerRequests>(
    method: M,
    params: ServerRequests[M]['params'],
  ): Promise<ServerRequests[M]['result']> {
    if (this.state === 'stopped') await this.restart();
    return (await this.start()).sendRequest(method, params);
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    try {
      await (await client)?.dispose();
    } catch (error) {
      this.log.warn(`The language server did not stop cleanly: ${messageOf(error)}`);
    }
  }

  dispose(): void {
    this.changed.dispose();
  }

  private async launch(): Promise<LanguageClient> {
    this.enter('starting');
    // A bundle of its own, so that a workspace without ROCm does not even read the client library.
    const { createClient } = await import('./client');
    const client = createClient(this.context, this.log, (state) => this.enter(state));
    client.onNotification(IDLE_NOTIFICATION, () => this.changed.fire());
    await client.start();
    return client;
  }

  private enter(state: ServerState): void {
    if (state !== this.state) this.log.info(`The language server is ${state}.`);
    this.state = state;
    this.changed.fire();
  }
}
