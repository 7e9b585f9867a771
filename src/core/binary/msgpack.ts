import { hex } from '../../base/prose';
import { MAX_METADATA_NESTING } from './limits';
import { type Fields, MalformedBinary } from './region';

export type PackedValue = null | boolean | number | string | PackedValue[] | PackedMap;
export interface PackedMap {
  [key: string]: PackedValue | undefined;
}

export function asMap(value: PackedValue | undefined): PackedMap {
  return typeof value === 'object' && value !== null && !Array.isArray(value) ? value : {};
}

export function asList(value: PackedValue | undefined): PackedValue[] {
  return Array.isArray(value) ? value : [];
}

export function asNumber(value: PackedValue | undefined): number | undefined {
  return typeof value === 'number' ? value : undefined;
}

export function asText(value: PackedValue | undefined): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

/** A fixed set of map keys, each of 4 bytes or more. They are matched word by word, so no string is made for them. */
export class KeySet<Key extends string> {
  private readonly byLength: { key: Key; words: Int32Array }[][] = [];

  constructor(keys: readonly Key[]) {
    for (const key of keys) {
      const wordAt = (index: number): number => Buffer.from(key).readInt32LE(Math.min(4 * index, key.length - 4));
      const words = Int32Array.from({ length: Math.ceil(key.length / 4) }, (_, index) => wordAt(index));
      (this.byLength[key.length] ??= []).push({ key, words });
    }
  }

  match(data: DataView, start: number, length: number): Key | undefined {
    const candidates = this.byLength[length];
    if (!candidates) return undefined;
    for (const { key, words } of candidates) {
      let same = 0;
      while (same < words.length && words[same] === data.getInt32(start + Math.min(4 * same, length - 4), true)) same++;
      if (same === words.length) return key;
    }
    return undefined;
  }
}

/** A MessagePack cursor that can step over values: most of a library's metadata is never needed. */
export class PackReader {
  position = 0;
  private readonly bytes: Buffer;
  private readonly view: DataView;

  constructor(private readonly data: Fields) {
    this.bytes = data.bytes;
    this.view = new DataView(data.bytes.buffer, data.bytes.byteOffset, data.size);
  }

  mapSize(): number {
    const tag = this.tag();
    if (tag >> 4 === 8) return tag & 15;
    if (tag === 0xde || tag === 0xdf) return this.unsigned(2 << (tag - 0xde));
    throw this.malformed('a map was expected');
  }

  arraySize(): number {
    const tag = this.tag();
    if (tag >> 4 === 9) return tag & 15;
    if (tag === 0xdc || tag === 0xdd) return this.unsigned(2 << (tag - 0xdc));
    throw this.malformed('a list was expected');
  }

  /** Undefined for a key outside the set. */
  key<Key extends string>(keys: KeySet<Key>): Key | undefined {
    const length = this.stringSize(this.tag());
    if (length < 0) throw this.malformed('a key was expected');
    return keys.match(this.view, this.advance(length), length);
  }

  value(depth = 0): PackedValue {
    const tag = this.tag();
    if (tag < 0x80) return tag;
    const length = this.stringSize(tag);
    if (length >= 0) return this.bytes.toString('utf8', this.advance(length), this.position);
    const isMap = tag < 0x90 || tag === 0xde || tag === 0xdf;
    if (!isMap && tag >= 0xa0 && tag !== 0xdc && tag !== 0xdd) return this.scalar(tag);
    if (depth >= MAX_METADATA_NESTING) throw this.malformed('it nests too deeply');
    this.position--;
    return isMap ? this.map(depth + 1) : this.array(depth + 1);
  }

  skip(): void {
    const { bytes } = this;
    let at = this.position;
    for (let pending = 1; pending > 0; pending--) {
      const tag = bytes[at++] ?? 0xc1;
      if (tag >> 5 === 5) at += tag & 31;
      else if (tag < 0x80) continue;
      else if (tag < 0x90) pending += 2 * (tag & 15);
      else if (tag < 0xa0) pending += tag & 15;
      else if (tag === 0xcc) at++;
      else {
        this.position = at - 1;
        pending += this.skipHead();
        at = this.position;
      }
    }
    this.advance(at - this.position);
  }

  /** As `skip`, but much faster when the value has the same bytes as the one between `start` and `end`. */
  skipLike(start: number, end: number): void {
    const { bytes, position } = this;
    const sameEnd = position + end - start;
    const isSame = end > start && sameEnd <= bytes.length && bytes.compare(bytes, start, end, position, sameEnd) === 0;
    if (isSame) this.position = sameEnd;
    else this.skip();
  }

  /** Steps over one of the rarer forms, and returns how many values it contains. */
  private skipHead(): number {
    const tag = this.tag();
    if (tag === 0xdc || tag === 0xdd) return this.unsigned(2 << (tag - 0xdc));
    if (tag === 0xde || tag === 0xdf) return 2 * this.unsigned(2 << (tag - 0xde));
    const length = this.stringSize(tag);
    if (length >= 0) this.advance(length);
    else this.scalar(tag);
    return 0;
  }

  private map(depth: number): PackedMap {
    const entries: [string, PackedValue][] = [];
    for (let left = this.mapSize(); left > 0; left--) {
      const key = this.value(depth);
      if (typeof key === 'object') throw this.malformed('a key was expected');
      entries.push([String(key), this.value(depth)]);
    }
    return Object.fromEntries(entries); // Defines its keys, so `__proto__` is one like any other.
  }

  private array(depth: number): PackedValue[] {
    const values: PackedValue[] = [];
    for (let left = this.arraySize(); left > 0; left--) values.push(this.value(depth));
    return values;
  }

  private scalar(tag: number): PackedValue {
    if (tag >= 0xe0) return tag - 0x100;
    if (tag >= 0xcc && tag <= 0xcf) return this.unsigned(1 << (tag - 0xcc));
    if (tag === 0xc2 || tag === 0xc3) return tag === 0xc3;
    if (tag === 0xc0) return null;
    if (tag >= 0xd0 && tag <= 0xd2) return this.bytes.readIntBE(this.advance(1 << (tag - 0xd0)), 1 << (tag - 0xd0));
    if (tag === 0xd3) return Number(this.bytes.readBigInt64BE(this.advance(8)));
    if (tag === 0xca) return this.bytes.readFloatBE(this.advance(4));
    if (tag === 0xcb) return this.bytes.readDoubleBE(this.advance(8));
    if (tag < 0xc4 || tag > 0xc6) throw this.malformed(`${hex(tag)} is not a known MessagePack tag`);
    return this.bytes.toString('hex', this.advance(this.unsigned(1 << (tag - 0xc4))), this.position);
  }

  /** -1 when the tag starts no string. */
  private stringSize(tag: number): number {
    if (tag >> 5 === 5) return tag & 31;
    return tag >= 0xd9 && tag <= 0xdb ? this.unsigned(1 << (tag - 0xd9)) : -1;
  }

  private unsigned(size: number): number {
    let value = 0;
    for (let left = size; left > 0; left--) value = value * 256 + this.tag();
    return value;
  }

  private tag(): number {
    return this.bytes[this.advance(1)] ?? 0;
  }

  /** Returns the position before the step. */
  private advance(size: number): number {
    const start = this.position;
    if (start + size > this.data.size) throw this.malformed('it ends too early');
    this.position = start + size;
    return start;
  }

  private malformed(reason: string): MalformedBinary {
    return new MalformedBinary(`the metadata is damaged: ${reason}`, this.data.start + this.position);
  }
}
