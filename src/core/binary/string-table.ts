import { type Fields, MalformedBinary } from './region';

const ORDINARY_NAME_BYTES = 256;

/** Returns the string that starts at an offset. */
export type StringTable = (offset: number) => string;

/** For one pass over the names of a table; `terminator` ends each. */
export function stringTable({ bytes, size, start }: Fields, terminator = 0): StringTable {
  // Names may share their tails, but a damaged table must not turn each of many names into the whole table.
  let allowance = 16 * size;
  return (offset) => {
    if (offset === 0 && size === 0) return '';
    const end = offset < size ? bytes.indexOf(terminator, offset) : -1;
    if (end < 0) throw new MalformedBinary(`the name at +${offset} runs past its string table`, start);
    allowance -= Math.max(0, end - offset - ORDINARY_NAME_BYTES);
    if (allowance < 0) throw new MalformedBinary('the names of a string table overlap', start);
    return bytes.toString('utf8', offset, end);
  };
}
