import { posix } from 'node:path';

const DRIVE = /^[A-Za-z]:[\\/]/;
const UNTIDY = /^[^/]|\/(?:[./]|$)|:/;

export function basename(path: string): string {
  return posix.basename(path);
}

export function extname(path: string): string {
  return posix.extname(path);
}

export function isAbsolute(path: string): boolean {
  return path.startsWith('/') || DRIVE.test(path);
}

export function dirname(path: string): string {
  const parent = posix.dirname(path);
  return /^[A-Za-z]:$/.test(parent) ? `${parent}/` : parent === '.' && DRIVE.test(path) ? path : parent;
}

/** Joins and normalises by text alone: no link is followed, and no trailing slash is left. */
export function join(...parts: string[]): string {
  const joined = posix.join(...parts);
  const trimmed = joined.length > 1 && !/^[A-Za-z]:\/$/.test(joined) ? joined.replace(/\/$/, '') : joined;
  return /^\/\/[^/]/.test(parts[0] ?? '') ? `/${trimmed}` : trimmed; // Keeps a Windows share, //server/folder.
}

export function resolvePath(directory: string, path: string): string {
  // A build has a hundred thousand paths, nearly all of them tidy.
  const joined = path.startsWith('/') ? path : `${directory}/${path}`;
  if (!UNTIDY.test(joined)) return joined;
  if (DRIVE.test(path)) return join(path.replaceAll('\\', '/'));
  return isAbsolute(path) ? join(path) : join(directory, path);
}

export function isInside(directory: string, path: string): boolean {
  return path === directory || path.startsWith(directory.endsWith('/') ? directory : `${directory}/`);
}

export function relativePath(directory: string, path: string): string {
  const rooted = (text: string): string => (DRIVE.test(text) ? `/${text}` : text);
  const onOtherDrive = DRIVE.test(path) && path.slice(0, 2).toLowerCase() !== directory.slice(0, 2).toLowerCase();
  return onOtherDrive ? path : posix.relative(rooted(directory), rooted(path)) || '.';
}

/** A path that a build recorded, which may have run on Windows or in a folder beside the sources. */
export function recordedPath(written: string): string {
  return join(written.replaceAll('\\', '/'));
}

/** How many names at the end of two paths are the same. */
export function sharedEnding(a: string, b: string): number {
  const [first, second] = [a.split('/').reverse(), b.split('/').reverse()];
  const differs = first.findIndex((name, index) => name !== second[index]);
  return differs < 0 ? first.length : differs;
}
