import { type Block, MalformedBitcode, records, textOf, topLevelBlocks } from './bitstream';

const MAGIC = 0xdec04342;
const WRAPPER_MAGIC = 0x0b17c0de;
const WRAPPER_BYTES = 20;
const IDENTIFICATION_BLOCK = 13;
const PRODUCER_RECORD = 1;

function word(bytes: Uint8Array, offset: number): number {
  return offset + 4 > bytes.length ? 0 : new DataView(bytes.buffer, bytes.byteOffset).getUint32(offset, true);
}

export function isBitcode(bytes: Uint8Array): boolean {
  return word(bytes, 0) === MAGIC || (word(bytes, 0) === WRAPPER_MAGIC && bytes.length >= WRAPPER_BYTES);
}

export function fileBlocks(bytes: Uint8Array): Generator<Block> {
  const wrapped = word(bytes, 0) === WRAPPER_MAGIC;
  const stream = wrapped ? bytes.subarray(word(bytes, 8), word(bytes, 8) + word(bytes, 12)) : bytes;
  if (word(stream, 0) !== MAGIC) throw new MalformedBitcode('it does not start with the magic number');
  return topLevelBlocks(stream.subarray(4));
}

/** Such as `LLVM19.1.7`. The first hundred bytes of a file are enough; undefined when they do not tell. */
export function readProducer(bytes: Uint8Array): string | undefined {
  try {
    const [first] = fileBlocks(bytes);
    const found = first?.id === IDENTIFICATION_BLOCK ? [...records(first)] : [];
    const record = found.find(({ code }) => code === PRODUCER_RECORD);
    return record && textOf(record.operands);
  } catch (error) {
    if (error instanceof MalformedBitcode) return undefined;
    throw error;
  }
}

export function llvmMajorOf(producer: string | undefined): number | undefined {
  return Number(/^LLVM(\d+)\./.exec(producer ?? '')?.[1]) || undefined;
}
