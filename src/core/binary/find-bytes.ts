import type { Region } from './region';

const CHUNK = 1 << 20;

/** A region in pieces that share one buffer. Each also holds the first bytes of the next. */
export function* overlappingChunks(region: Region, overlap: number): Generator<[offset: number, bytes: Buffer]> {
  const buffer = Buffer.allocUnsafe(Math.min(region.size, CHUNK + overlap));
  for (let offset = 0; offset < region.size; offset += CHUNK)
    yield [offset, region.peek(offset, buffer.length, buffer)];
}

export function* offsetsOf(region: Region, wanted: Buffer): Generator<number> {
  for (const [offset, bytes] of overlappingChunks(region, wanted.length - 1))
    for (let at = bytes.indexOf(wanted); at >= 0; at = bytes.indexOf(wanted, at + 1)) yield offset + at;
}
