interface JobHandlers<T> {
  run(signal: AbortSignal): Promise<T>;
  done(result: T): void;
  failed(error: unknown): void;
  /** Called after either of those. */
  settled(): void;
}

/** A background job that is asked for again and again, as files change. Only one run goes on at a time. */
export class RepeatedJob<T> {
  private timer?: NodeJS.Timeout;
  private running?: AbortController;
  private isDue = false;

  constructor(private readonly handlers: JobHandlers<T>) {}

  get isIdle(): boolean {
    return !this.timer && !this.running;
  }

  /** Lets a run that is under way finish, so that a steady stream of changes still gets results. */
  request(delayMs: number): void {
    if (this.running) this.isDue = true;
    else this.timer ??= setTimeout(() => void this.start(delayMs), delayMs);
  }

  /** Drops a run that is under way, and starts once the requests have stopped for a while. */
  restart(quietMs: number): void {
    this.cancel();
    this.request(quietMs);
  }

  cancel(): void {
    clearTimeout(this.timer);
    this.running?.abort();
    this.timer = this.running = undefined;
    this.isDue = false;
  }

  private async start(delayMs: number): Promise<void> {
    this.timer = undefined;
    const { signal } = (this.running = new AbortController());
    try {
      const result = await this.handlers.run(signal);
      if (!signal.aborted) this.handlers.done(result);
    } catch (error) {
      if (!signal.aborted) this.handlers.failed(error);
    }
    if (signal.aborted) return;
    const { isDue } = this;
    this.cancel();
    if (isDue) this.request(delayMs);
    this.handlers.settled();
  }
}
