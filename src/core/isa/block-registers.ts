import { type CountedSet, RegisterSet } from './register-set';
import type { RegisterFile, Registers } from './registers';
import type { Effects } from './roles';

function stepBack({ reads, writes, inputs }: Effects, live: RegisterSet): void {
  const needed = inputs?.filter(({ result }) => live.hasAny(result));
  for (let index = 0; index < writes.length; index++) live.remove(writes[index] as Registers);
  for (let index = 0; index < reads.length; index++) live.add(reads[index] as Registers);
  needed?.forEach(({ read }) => live.add(read));
}

/** What one block does to the registers. */
export class BlockRegisters {
  readonly written = new RegisterSet();
  /** What some path has written before the block. Nothing else can be live there. */
  readonly defined = new RegisterSet();
  private readonly liveOut = new RegisterSet();
  /** The results whose inputs are read only if they are used. */
  private readonly optional = new RegisterSet();
  /** What it reads before writing it, when `used` are those of them that are live after it. */
  private summary: { readonly used: RegisterSet; readonly readFirst: RegisterSet } | undefined;

  constructor(private readonly effects: readonly Effects[]) {
    effects.forEach(({ writes, inputs }) => {
      for (let index = 0; index < writes.length; index++) this.written.add(writes[index] as Registers);
      inputs?.forEach(({ result }) => this.optional.add(result));
    });
  }

  /** Turns what is live after the block into what is live before it. */
  passBack(live: RegisterSet): void {
    if (!this.summary?.used.equals(live, this.optional)) {
      const [used, readFirst] = [new RegisterSet(), new RegisterSet()];
      used.addAll(live, this.optional);
      readFirst.addAll(used);
      for (let index = this.effects.length - 1; index >= 0; index--)
        stepBack(this.effects[index] as Effects, readFirst);
      this.summary = { used, readFirst };
    }
    this.liveOut.addAll(live, this.written);
    this.liveOut.addAll(live, this.defined);
    live.removeAll(this.written);
    live.addAll(this.summary.readFirst);
  }

  /** Notes the counts before each instruction from `start` on, and leaves `live` as it is before the first. */
  count(live: CountedSet, counts: Readonly<Record<RegisterFile, Uint16Array>>, start: number): void {
    const walk = (effects: readonly Effects[]): void => {
      live.clear();
      live.addAll(this.liveOut);
      for (let index = effects.length - 1; index >= 0; index--) {
        stepBack(effects[index] as Effects, live);
        counts.v[start + index] = live.vgprs;
        counts.a[start + index] = live.agprs;
        counts.s[start + index] = live.sgprs;
      }
    };
    walk(this.effects);
    if (!this.defined.hasAll(live)) walk(this.withoutUndefinedReads());
  }

  /** The compiler names a register that nothing has written where any value will do. */
  private withoutUndefinedReads(): Effects[] {
    const defined = new RegisterSet();
    defined.addAll(this.defined);
    return this.effects.map(({ reads, writes, inputs }) => {
      const kept = {
        reads: reads.flatMap((range) => defined.ranges(range)),
        inputs: inputs?.filter(({ read }) => defined.hasAny(read)),
      };
      for (const range of writes) defined.add(range);
      return { ...kept, writes };
    });
  }
}
