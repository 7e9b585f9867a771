const MIB = 2 ** 20;

/** The largest table, note or compressed stream that is read in one piece. */
export const MAX_TABLE_BYTES = 1024 * MIB;

/** The most that one stream may inflate to in memory. */
export const MAX_INFLATED_BYTES = 1536 * MIB;

/** Inflated streams are dropped, and inflated again when needed, once they hold more than this together. */
export const INFLATED_CACHE_BYTES = 32 * MIB;

/** A larger member of a wheel goes to a temporary file, where the host offers one. */
export const SPOOL_ABOVE_BYTES = 32 * MIB;

/** Archives and wheels within each other. */
export const MAX_NESTING = 4;

/** Maps and arrays within each other, in metadata. */
export const MAX_METADATA_NESTING = 32;

/** A file with this many damaged parts is not read further. */
export const MAX_PROBLEMS = 100;

/** How many bytes a file may expand to in all. Real libraries stay far below; compression bombs do not. */
export function expansionLimit(fileSize: number): number {
  return 64 * MIB + 1024 * fileSize;
}
