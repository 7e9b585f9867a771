import { once } from 'node:events';
import { print } from '../output';

const BATCH_BYTES = 256 << 10;

/** Gathers small pieces into few writes, and waits for a slow reader so that output never piles up in memory. */
export class OutputQueue {
  private batch = Buffer.allocUnsafe(BATCH_BYTES);
  private size = 0;

  /** Copies the piece, so its owner may reuse it. */
  add(piece: string | Uint8Array): void {
    const length = typeof piece === 'string' ? Buffer.byteLength(piece) : piece.length;
    if (this.size + length > this.batch.length) {
      this.write();
      this.batch = Buffer.allocUnsafe(Math.max(BATCH_BYTES, length));
    }
    if (typeof piece === 'string') this.batch.write(piece, this.size);
    else this.batch.set(piece, this.size);
    this.size += length;
  }

  write(): void {
    if (this.size > 0) print(this.batch.subarray(0, this.size));
    this.batch = this.batch.subarray(this.size);
    this.size = 0;
  }

  async drained(): Promise<void> {
    if (process.stdout.writableNeedDrain) await once(process.stdout, 'drain');
  }
}
