import { zlibStreamSize, zstdFrameSize } from '../compression/stream-size';
import type { Region } from '../region';

const METHODS = ['zlib', 'zstd'] as const;
const HEADER_SIZES = [undefined, 20, 24, 32];
const HASH_SIZE = 8;

interface CompressedBundle {
  readonly method: (typeof METHODS)[number];
  readonly stream: Region;
  readonly inflatedSize: number;
  /** The first bytes of the plain bundle's MD5. */
  readonly hash: Buffer;
  readonly size: number;
}

/** Reads the header of the CCOB at the start of the region. */
export async function readCompressedBundle(region: Region): Promise<CompressedBundle> {
  const field = "a compressed bundle's header";
  const start = region.load(0, 8, field);
  const version = start.u16(4);
  const headerSize = HEADER_SIZES[version];
  const method = METHODS[start.u16(6)];
  if (!headerSize) throw region.malformed(`compressed bundle version ${version} is not known`);
  if (!method) throw region.malformed(`compression method ${start.u16(6)} is not known`);
  const header = region.load(0, headerSize, field);
  const inflatedSize = version === 3 ? header.u64(16) : header.u32(4 + 4 * version);
  const rest = region.from(headerSize, field);
  const streamSize =
    version > 1
      ? Math.max(0, (version === 3 ? header.u64(8) : header.u32(8)) - headerSize)
      : method === 'zstd'
        ? zstdFrameSize(rest)
        : await zlibStreamSize(rest, inflatedSize);
  const stream = rest.slice(0, streamSize, 'a compressed bundle');
  return { method, stream, inflatedSize, hash: header.bytes.subarray(-HASH_SIZE), size: headerSize + streamSize };
}

export async function matchesHash(bundle: Region, hash: Buffer): Promise<boolean> {
  const md5 = (await import('node:crypto')).createHash('md5');
  for (const chunk of bundle.chunks()) md5.update(chunk);
  return md5.digest().subarray(0, HASH_SIZE).equals(hash);
}
