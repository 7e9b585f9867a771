import type { Fields, Region } from '../region';

const END_SIZE = 22;
const MAX_COMMENT_BYTES = 0xffff;
const LOCATOR_SIZE = 20;
const ENTRY_SIZE = 46;
const IN_ZIP64 = 0xffffffff;

interface ZipMember {
  readonly name: string;
  readonly size: number;
  readonly isDeflated: boolean;
  /** Its bytes as stored. */
  readonly locate: () => Region;
}

function readDirectory(region: Region): Fields {
  const tailAt = Math.max(0, region.size - END_SIZE - MAX_COMMENT_BYTES);
  const found = region.peek(tailAt, region.size).lastIndexOf('PK\x05\x06');
  if (found < 0) throw region.malformed('the zip file is cut off: it has no directory', region.size);
  const endAt = tailAt + found;
  const field = 'the zip directory';
  const locator = endAt >= LOCATOR_SIZE ? region.load(endAt - LOCATOR_SIZE, LOCATOR_SIZE, field) : undefined;
  if (locator?.u32(0) === 0x07064b50) {
    const end = region.load(locator.u64(8), 56, field);
    return region.load(end.u64(48), end.u64(40), field);
  }
  const end = region.load(endAt, END_SIZE, field);
  return region.load(end.u32(16), end.u32(12), field);
}

/** Returns a function that replaces each overflowed field, in the order asked, with its zip64 value. */
function widener(extra: Fields): (value: number) => number {
  let at = 0;
  while (at + 4 <= extra.size && extra.u16(at) !== 1) at += 4 + extra.u16(at + 2);
  at -= 4;
  return (value) => (value === IN_ZIP64 ? extra.u64((at += 8)) : value);
}

export function* zipMembers(region: Region): Generator<ZipMember> {
  const directory = readDirectory(region);
  for (let at = 0; at < directory.size;) {
    const entry = directory.slice(at, ENTRY_SIZE, 'a zip entry');
    if (entry.u32(0) !== 0x02014b50) throw region.malformed('bad zip entry', entry.start - region.start);
    const name = directory.text(at + ENTRY_SIZE, entry.u16(28), "a zip entry's name");
    const widen = widener(directory.slice(at + ENTRY_SIZE + entry.u16(28), entry.u16(30), 'a zip entry'));
    const [size, packedSize, headerAt] = [widen(entry.u32(24)), widen(entry.u32(20)), widen(entry.u32(42))];
    const method = entry.u16(10);
    const locate = (): Region => {
      const header = region.load(headerAt, 30, "a zip member's header");
      if (entry.u16(8) & 1) throw region.malformed('it is encrypted', headerAt);
      if (method !== 0 && method !== 8) throw region.malformed(`zip method ${method} is not supported`, headerAt);
      return region.slice(headerAt + header.size + header.u16(26) + header.u16(28), packedSize, 'the zip member');
    };
    if (size > 0) yield { name, size, isDeflated: method === 8, locate };
    at += ENTRY_SIZE + entry.u16(28) + entry.u16(30) + entry.u16(32);
  }
}
