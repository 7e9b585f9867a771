import type { ByteSource } from '../../io/interfaces';
import { INFLATED_CACHE_BYTES } from '../limits';

const HEADER_BYTES = 64;

/** Keeps only the streams inflated last, so that a compressed library is never in memory whole. */
export class InflatedCache {
  private readonly kept = new Map<ByteSource, Uint8Array>();
  private keptBytes = 0;

  source(size: number, inflate: () => Uint8Array): ByteSource {
    const source: ByteSource = {
      size,
      read: (offset, length) => {
        const bytes = this.kept.get(source) ?? this.keep(source, inflate());
        const part = bytes.subarray(offset, offset + length);
        // Headers are kept for long, and a view would keep the whole stream alive with them.
        return length <= HEADER_BYTES ? Buffer.from(part) : part;
      },
    };
    return source;
  }

  private keep(source: ByteSource, bytes: Uint8Array): Uint8Array {
    for (const [oldest, { length }] of this.kept) {
      if (this.keptBytes + bytes.length <= INFLATED_CACHE_BYTES) break;
      this.kept.delete(oldest);
      this.keptBytes -= length;
    }
    this.kept.set(source, bytes);
    this.keptBytes += bytes.length;
    return bytes;
  }
}
