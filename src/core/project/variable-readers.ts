import type { FileSystem } from '../io/interfaces';
import { walkFiles } from '../io/walk';
import type { Documents } from './documents';

const CODE =
  /\.(?:py|jl|c|cc|cpp|cxx|h|hpp|hip|cu|rs|go|js|mjs|ts|sh|bash|ps1|bat|ya?ml|cmake|mk|bzl|groovy)$|(?:CMakeLists\.txt|Makefile|Dockerfile[^/]*)$/;
const MAX_FILES = 20_000;
const MAX_BYTES = 512 << 10;

/** Whether a file of the workspace reads the variable. When there are too many files to tell, it may. */
export function isReadInProject(files: FileSystem, documents: Documents, root: string, name: string): boolean {
  const reads = new RegExp(
    String.raw`(?:\$[{(]?|\$?ENV\{|\$env:|%|\benv\.)${name}\b(?!\s*=[^=])|(?:getenv|\.get|var|Getenv|LookupEnv)\(\s*["']${name}["']|(?:environ|ENV)\[["']${name}["']\](?!\s*=[^=])|["']${name}["']\s*(?:[,)\]]|in\b)`,
  );
  let count = 0;
  for (const { path } of walkFiles(files, root, { includeIgnored: false })) {
    if (!CODE.test(path)) continue;
    if (++count > MAX_FILES) return true;
    const text = documents.tryRead(path, MAX_BYTES);
    if (text?.includes(name) && reads.test(text)) return true;
  }
  return false;
}
