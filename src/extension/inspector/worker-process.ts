import { type ChildProcess, fork } from 'node:child_process';
import {
  type Api,
  type Call,
  Cancelled,
  type ClientMessage,
  type Params,
  type Result,
  RpcClient,
  type ServerMessage,
} from '../../protocol/rpc';

const IDLE_MS = 5 * 60_000;

/**
 * A child process that starts with the first request and ends when left idle, which returns its memory.
 * Reading is synchronous, so a request is cancelled by ending the process; the others are put to a new one.
 */
export class WorkerProcess<A extends Api<A>> {
  private readonly client = new RpcClient<A>((message) => this.send(message));
  private child: ChildProcess | undefined;
  private idleTimer: NodeJS.Timeout | undefined;

  constructor(
    private readonly script: string,
    private readonly log: (text: string) => void,
  ) {}

  async call<M extends keyof A & string>(method: M, params: Params<A, M>, call?: Call): Promise<Result<A, M>> {
    clearTimeout(this.idleTimer);
    try {
      return await this.client.call(method, params, call);
    } finally {
      clearTimeout(this.idleTimer);
      if (this.client.unanswered.length === 0) this.idleTimer = setTimeout(() => this.stop(), IDLE_MS).unref();
    }
  }

  dispose(): void {
    this.stop();
    this.client.rejectAll(new Cancelled());
  }

  private send(message: ClientMessage): void {
    if (message.kind === 'request') {
      (this.child ??= this.start()).send(message);
    } else {
      this.stop();
      for (const request of this.client.unanswered) this.send(request);
    }
  }

  private start(): ChildProcess {
    const child = fork(this.script, {
      execArgv: [], // The editor's own flags, such as a debugger's port, are not for the worker.
      env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    const fail = (cause: string): void => {
      if (this.child !== child) return;
      this.stop();
      this.client.rejectAll(new Error(`The process that reads binaries stopped (${cause}).`));
    };
    child.stderr?.setEncoding('utf8').on('data', this.log);
    child.on('message', (message) => this.client.receive(message as ServerMessage));
    child.on('error', (error) => fail(error.message));
    child.on('exit', (code, signal) => fail(signal ?? `exit code ${code}`));
    return child;
  }

  private stop(): void {
    this.child?.kill('SIGKILL');
    this.child = undefined;
  }
}
