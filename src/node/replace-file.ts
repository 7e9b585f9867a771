import fs from 'node:fs';
import { fileError } from './file-system';

/** Writes all or nothing, through a link to its target, and keeps the file's mode and owner. */
export function replaceFile(file: string, bytes: Uint8Array): void {
  let temporary: string | undefined;
  try {
    const target = fs.realpathSync(file);
    fs.accessSync(target, fs.constants.W_OK);
    const { mode, uid, gid } = fs.statSync(target);
    temporary = `${target}.${process.pid}.tmp`;
    fs.writeFileSync(temporary, bytes, { flag: 'wx', mode: 0o600, flush: true });
    if (process.getuid?.() === 0) fs.chownSync(temporary, uid, gid);
    fs.chmodSync(temporary, mode);
    fs.renameSync(temporary, target);
  } catch (error) {
    if (temporary) fs.rmSync(temporary, { force: true });
    throw fileError('write', file, error);
  }
}
