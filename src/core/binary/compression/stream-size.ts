import type { Region } from '../region';
import { inflatedChunks } from './inflate';

const ZSTD_MAGIC = 0xfd2fb528;
const RLE_BLOCK = 1;

/** The length of the zstd frame at the start of the region, from its block headers. */
export function zstdFrameSize(region: Region): number {
  const header = region.load(0, 5, 'a zstd frame');
  if (header.u32(0) !== ZSTD_MAGIC) throw region.malformed('not a zstd frame');
  const flags = header.u8(4);
  const isSingleSegment = (flags & 32) !== 0;
  const contentSizeBytes = flags >> 6 === 0 ? Number(isSingleSegment) : 1 << (flags >> 6);
  const dictionaryBytes = (1 << (flags & 3)) >> 1;
  let at = header.size + Number(!isSingleSegment) + dictionaryBytes + contentSizeBytes;
  for (let isLast = false; !isLast;) {
    const block = region.load(at, 3, 'a zstd block').bytes.readUIntLE(0, 3);
    isLast = (block & 1) === 1;
    at += 3 + (((block >> 1) & 3) === RLE_BLOCK ? 1 : block >> 3);
  }
  return at + (flags & 4); // An optional checksum of 4 bytes.
}

/** The length of the zlib stream at the start of the region, which only inflating it can tell. */
export async function zlibStreamSize(region: Region, inflatedSize: number): Promise<number> {
  const chunks = inflatedChunks('zlib', region, inflatedSize);
  for (;;) {
    const next = await chunks.next();
    if (next.done) return next.value;
  }
}
