import { type RegisterFile, type Registers, RegisterSet } from './registers';
import type { Effects } from './roles';

function stepBack({ reads, writes, inputs }: Effects, live: RegisterSet): void {
  const needed = inputs?.filter(({ result }) => live.hasAny(result));
  for (let index = 0; index < writes.length; index++) live.remove(writes[index] as Registers);
  for (let index = 0; index < reads.length; index++) live.add(reads[index] as Registers);
  if (needed) for (const { read } of needed) live.add(read);
}

/** What one block does to the registers. */
export class BlockRegisters {
  readonly written = new RegisterSet();
  /** What some path has written before the block, and after `dropUndefinedReads` by its end. */
  readonly defined = new RegisterSet();
  readonly liveOut = new RegisterSet();
  /** What it reads before writing it, whatever is live afterwards. */
  private readonly readFirst = new RegisterSet();
  /** What it may also read first, if the result is used. */
  private readonly inputs = new RegisterSet();
  private hasInputs = false;

  constructor(private readonly effects: Effects[]) {
    for (let index = effects.length - 1; index >= 0; index--) {
      const { reads, writes, inputs } = effects[index] as Effects;
      for (const range of writes) {
        this.written.add(range);
        this.readFirst.remove(range);
      }
      for (const range of reads) this.readFirst.add(range);
      if (!inputs) continue;
      for (const { read } of inputs) this.inputs.add(read);
      this.hasInputs = true;
    }
  }

  /** The compiler names a register that nothing has written where any value will do. */
  dropUndefinedReads(): void {
    const { effects, defined, readFirst } = this;
    if (!defined.hasAll(readFirst) || !defined.hasAll(this.inputs)) {
      readFirst.keepOnly(defined);
      effects.forEach(({ reads, writes, inputs }, index) => {
        const kept = reads.flatMap((range) => (defined.has(range) ? range : defined.ranges(range)));
        effects[index] = { reads: kept, writes, inputs: inputs?.filter(({ read }) => defined.hasAny(read)) };
        for (const range of writes) defined.add(range);
      });
    }
    defined.addAll(this.written);
  }

  /** Turns what is live after the block into what is live before it. */
  passBack(live: RegisterSet, kind: 'vector' | 'scalar'): void {
    if (kind === 'vector' && this.hasInputs) {
      for (let index = this.effects.length - 1; index >= 0; index--) stepBack(this.effects[index] as Effects, live);
    } else {
      live.removeAll(this.written);
      live.addAll(this.readFirst);
    }
  }

  /** The same, noting the counts before each instruction from `start` on. */
  countBack(live: RegisterSet, counts: Readonly<Record<RegisterFile, Uint16Array>>, start: number): void {
    for (let index = this.effects.length - 1; index >= 0; index--) {
      stepBack(this.effects[index] as Effects, live);
      counts.v[start + index] = live.vgprs;
      counts.a[start + index] = live.agprs;
      counts.s[start + index] = live.sgprs;
    }
  }
}
