/** Long enough to gather a burst of edits into one check, and too short to be seen. */
const SETTLE_MS = 2;
/** How long background work runs before messages get their turn. */
const SLICE_MS = 8;

interface QueueHandlers {
  check(path: string): void;
  failed(error: unknown): void;
  idle(): void;
}

/** Works a little at a time between messages: files that were just edited, then chores, then all other files. */
export class WorkQueue {
  private readonly urgent = new Set<string>();
  private readonly chores = new Set<() => void>();
  private readonly waiting = new Set<string>();
  private cancelTurn?: () => void;

  constructor(private readonly handlers: QueueHandlers) {}

  get isIdle(): boolean {
    return this.urgent.size + this.chores.size + this.waiting.size === 0;
  }

  checkSoon(path: string): void {
    this.urgent.add(path);
    this.cancelTurn?.();
    const timer = setTimeout(() => this.takeTurn(), SETTLE_MS);
    this.cancelTurn = () => clearTimeout(timer);
  }

  checkLater(paths: Iterable<string>): void {
    for (const path of paths) this.waiting.add(path);
    this.scheduleTurn();
  }

  addChore(chore: () => void): void {
    this.chores.add(chore);
    this.scheduleTurn();
  }

  /** Checks a file at once if it is due, for a request that needs its present findings. */
  hurry(path: string): void {
    if (this.urgent.has(path) || this.waiting.has(path)) this.check(path);
  }

  private scheduleTurn(): void {
    if (this.cancelTurn) return;
    const immediate = setImmediate(() => this.takeTurn());
    this.cancelTurn = () => clearImmediate(immediate);
  }

  private takeTurn(): void {
    this.cancelTurn = undefined;
    // The result for an edited file is sent before anything else starts.
    const deadline = this.urgent.size > 0 ? 0 : performance.now() + SLICE_MS;
    do {
      if (this.isIdle) return this.handlers.idle();
      try {
        this.step();
      } catch (error) {
        this.handlers.failed(error);
      }
    } while (performance.now() < deadline);
    this.scheduleTurn();
  }

  private step(): void {
    const [[edited], [chore], [other]] = [this.urgent, this.chores, this.waiting];
    if (edited !== undefined) return this.check(edited);
    if (chore && this.chores.delete(chore)) return chore();
    if (other !== undefined) this.check(other);
  }

  private check(path: string): void {
    this.urgent.delete(path);
    this.waiting.delete(path);
    this.handlers.check(path);
  }
}
