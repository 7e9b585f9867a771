import { alignUp, beforeNul, type Region } from '../region';
import { type StringTable, stringTable } from '../string-table';

const MAGIC_SIZE = 8;
const HEADER_SIZE = 60;
const NEWLINE = 10;
const INDEX_NAME = /^(?:\/|\/SYM64\/|\/<\w+>\/|__\.SYMDEF.*)$/;

interface ArchiveMember {
  readonly name: string;
  /** Undefined in a thin archive, where the name is a path from the archive's folder. */
  readonly contents: Region | undefined;
}

function readLongNames(contents: Region): StringTable {
  const table = contents.loadAll("the archive's name table");
  return stringTable(table, table.bytes.includes(0) ? 0 : NEWLINE); // Microsoft's tools end names with NUL.
}

/** Reads GNU, BSD, Microsoft and thin archives. */
export function* archiveMembers(region: Region, thin: boolean): Generator<ArchiveMember> {
  let longNameAt: StringTable | undefined;
  for (let at = MAGIC_SIZE; at < region.size;) {
    const header = region.load(at, HEADER_SIZE, "an archive member's header").bytes.toString('latin1');
    const sizeText = header.slice(48, 58).trim();
    if (!header.endsWith('`\n') || !/^\d+$/.test(sizeText)) throw region.malformed('bad archive member header', at);
    let name = Buffer.from(header.slice(0, 16), 'latin1').toString().trimEnd();
    const isStored = !thin || name === '//' || INDEX_NAME.test(name);
    const size = isStored ? Number(sizeText) : 0;
    let contents = region.slice(at + HEADER_SIZE, size, `archive member ${name}`);
    at = alignUp(at + HEADER_SIZE + size, 2);
    if (/^#1\/\d+$/.test(name)) {
      const nameSize = Number(name.slice(3));
      name = beforeNul(contents.load(0, nameSize, "an archive member's name").bytes.toString());
      contents = contents.from(nameSize, name);
    }
    if (name === '//') longNameAt = readLongNames(contents);
    else if (!INDEX_NAME.test(name)) {
      if (longNameAt && /^\/\d+/.test(name)) name = longNameAt(Number.parseInt(name.slice(1), 10));
      yield { name: name.replace(/\/$/, ''), contents: isStored ? contents : undefined };
    }
  }
}
