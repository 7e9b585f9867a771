// Writers of the containers that LLVM's tools refuse to make wrongly.
import { createHash } from 'node:crypto';
import zlib from 'node:zlib';

/** Little-endian fields, given as [size in bytes, value]. */
export function fields(...pairs) {
  return Buffer.concat(
    pairs.map(([size, value]) => {
      const bytes = Buffer.alloc(8);
      bytes.writeBigUInt64LE(BigInt(value));
      return bytes.subarray(0, size);
    }),
  );
}

/** From { entry ID: bytes }. */
export function bundleOf(entries) {
  const list = Object.entries(entries);
  let offset = list.reduce((size, [id]) => size + 24 + Buffer.byteLength(id), 32);
  const table = list.flatMap(([id, { length }]) => {
    offset += length;
    return [fields([8, offset - length], [8, length], [8, Buffer.byteLength(id)]), Buffer.from(id)];
  });
  return Buffer.concat([
    Buffer.from('__CLANG_OFFLOAD_BUNDLE__'),
    fields([8, list.length]),
    ...table,
    ...Object.values(entries),
  ]);
}

export function compressedBundleOf(
  plain,
  { version = 3, method = 0, stream = zlib.deflateSync(plain), size = plain.length } = {},
) {
  const sizes = {
    1: [[4, size]],
    3: [
      [8, 32 + stream.length],
      [8, size],
    ],
  }[version];
  const hash = createHash('md5').update(plain).digest().subarray(0, 8);
  return Buffer.concat([Buffer.from('CCOB'), fields([2, version], [2, method], ...sizes), hash, stream]);
}

/** From { member name: bytes }, all deflated. */
export function zipOf(members) {
  const [bodies, directory] = [[], []];
  let offset = 0;
  for (const [text, bytes] of Object.entries(members)) {
    const [name, packed] = [Buffer.from(text), zlib.deflateRawSync(bytes)];
    const shared = fields(
      [2, 20],
      [2, 0],
      [2, 8],
      [8, 0],
      [4, packed.length],
      [4, bytes.length],
      [2, name.length],
      [2, 0],
    );
    bodies.push(fields([4, 0x04034b50]), shared, name, packed);
    directory.push(fields([4, 0x02014b50], [2, 20]), shared, fields([2, 0], [8, 0], [4, offset]), name);
    offset += 30 + name.length + packed.length;
  }
  const table = Buffer.concat(directory);
  const count = Object.keys(members).length;
  const end = fields([4, 0x06054b50], [4, 0], [2, count], [2, count], [4, table.length], [4, offset], [2, 0]);
  return Buffer.concat([...bodies, table, end]);
}

/** Replaces text throughout a binary with text of the same length. */
export function renamed(bytes, from, to) {
  if (from.length !== to.length) throw new Error('the names differ in length');
  return Buffer.from(
    bytes.toString('latin1').replaceAll(from, () => to),
    'latin1',
  );
}

export function patched(bytes, offset, size, value) {
  const copy = Buffer.from(bytes);
  fields([size, value]).copy(copy, offset);
  return copy;
}
