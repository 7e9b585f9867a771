/** Requests matched to replies by id. The same messages travel from webview to extension, and from there to a worker. */

type Method = (params: never) => unknown;
export type Api<A> = Record<keyof A, Method>;
export type Params<A extends Api<A>, M extends keyof A> = Parameters<A[M]>[0];
export type Result<A extends Api<A>, M extends keyof A> = ReturnType<A[M]>;

export interface Progress {
  readonly message: string;
  /** From 0 to 1; absent when the end is not known. */
  readonly fraction?: number;
}

export type ClientMessage =
  | { readonly kind: 'request'; readonly id: number; readonly method: string; readonly params: unknown }
  | { readonly kind: 'cancel'; readonly id: number };

export type ServerMessage =
  | { readonly kind: 'result'; readonly id: number; readonly value: unknown }
  | { readonly kind: 'error'; readonly id: number; readonly message: string; readonly cancelled: boolean }
  | { readonly kind: 'progress'; readonly id: number; readonly progress: Progress };

export interface Call {
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}

export type Handlers<A extends Api<A>> = {
  readonly [M in keyof A]: (params: Params<A, M>, call: Required<Call>) => Result<A, M> | Promise<Result<A, M>>;
};

export class Cancelled extends Error {
  override readonly name = 'Cancelled';
  override readonly message = 'Cancelled.';
}

interface Pending {
  readonly request: ClientMessage;
  readonly resolve: (value: never) => void;
  readonly reject: (error: Error) => void;
  readonly onProgress: Call['onProgress'];
}

export class RpcClient<A extends Api<A>> {
  private readonly pending = new Map<number, Pending>();
  // A reloaded page must not take a late reply to its predecessor for its own.
  private lastId = Date.now();

  constructor(private readonly send: (message: ClientMessage) => void) {}

  get unanswered(): ClientMessage[] {
    return [...this.pending.values()].map(({ request }) => request);
  }

  call<M extends keyof A & string>(method: M, params: Params<A, M>, call: Call = {}): Promise<Result<A, M>> {
    if (call.signal?.aborted) return Promise.reject(new Cancelled());
    const id = ++this.lastId;
    const cancel = (): void => this.cancel(id);
    call.signal?.addEventListener('abort', cancel);
    return new Promise<Result<A, M>>((resolve, reject) => {
      const request = { kind: 'request', id, method, params } as const;
      this.pending.set(id, { request, resolve, reject, onProgress: call.onProgress });
      this.send(request);
    }).finally(() => call.signal?.removeEventListener('abort', cancel));
  }

  receive(message: ServerMessage): void {
    if (message.kind === 'progress') this.pending.get(message.id)?.onProgress?.(message.progress);
    else if (message.kind === 'result') this.take(message.id)?.resolve(message.value as never);
    else this.take(message.id)?.reject(message.cancelled ? new Cancelled() : new Error(message.message));
  }

  rejectAll(error: Error): void {
    for (const id of [...this.pending.keys()]) this.take(id)?.reject(error);
  }

  private cancel(id: number): void {
    const pending = this.take(id);
    if (!pending) return;
    pending.reject(new Cancelled());
    this.send({ kind: 'cancel', id });
  }

  private take(id: number): Pending | undefined {
    const pending = this.pending.get(id);
    this.pending.delete(id);
    return pending;
  }
}

/** Every request gets one result or one error, so that a failed read never leaves its caller waiting. */
export class RpcServer<A extends Api<A>> {
  private readonly running = new Map<number, AbortController>();

  constructor(
    private readonly handlers: Handlers<A>,
    private readonly send: (message: ServerMessage) => void,
    private readonly onFailure: (error: unknown) => void,
  ) {}

  async receive(message: ClientMessage): Promise<void> {
    const { id } = message;
    if (message.kind === 'cancel') return this.running.get(id)?.abort();
    const controller = new AbortController();
    this.running.set(id, controller);
    try {
      const onProgress = (progress: Progress): void => this.send({ kind: 'progress', id, progress });
      const call = { signal: controller.signal, onProgress };
      this.send({ kind: 'result', id, value: await this.handlerOf(message.method)(message.params as never, call) });
    } catch (error) {
      const cancelled = error instanceof Cancelled;
      if (!cancelled) this.onFailure(error);
      this.send({ kind: 'error', id, cancelled, message: error instanceof Error ? error.message : String(error) });
    } finally {
      this.running.delete(id);
    }
  }

  cancelAll(): void {
    for (const controller of this.running.values()) controller.abort();
  }

  private handlerOf(method: string): Handlers<A>[keyof A] {
    if (!Object.hasOwn(this.handlers, method)) throw new Error(`Unknown request: ${method}`);
    return this.handlers[method as keyof A];
  }
}
