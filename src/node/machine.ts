import fs from 'node:fs';
import { decodeText, type Disk, hostMachine, type Machine, parseProfile, sysrootMachine } from '../core';
import { nodeFileSystem, toCorePath } from './file-system';

/** Unlike readdir, which sorts, opendir keeps the stored order. */
function scan(path: string): string[] | undefined {
  let directory: fs.Dir | undefined;
  try {
    directory = fs.opendirSync(path);
    const names: string[] = [];
    for (let entry = directory.readSync(); entry; entry = directory.readSync()) names.push(entry.name);
    return names;
  } catch {
    return undefined;
  } finally {
    directory?.closeSync();
  }
}

function canReadAndWrite(path: string): boolean {
  try {
    fs.accessSync(path, fs.constants.R_OK | fs.constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

const disk: Disk = { files: nodeFileSystem, scan, canReadAndWrite };

/** Windows spells PATH as `Path`, and ignores case. */
export function processVariables(): Record<string, string | undefined> {
  if (process.platform !== 'win32') return process.env;
  return Object.fromEntries(Object.entries(process.env).map(([name, text]) => [name.toUpperCase(), text]));
}

export function openHost(workspaces: readonly string[] = [], env = processVariables()): Machine {
  const platform = process.platform === 'linux' ? 'linux' : process.platform === 'win32' ? 'windows' : 'other';
  return hostMachine(disk, { platform, env, workspaces: workspaces.map(toCorePath) });
}

export function openSysroot(folder: string, workspaces: readonly string[] = []): Machine {
  return sysrootMachine(disk, toCorePath(folder), workspaces.map(toCorePath));
}

export function openProfile(file: string): Machine {
  const path = toCorePath(file);
  return parseProfile(decodeText(nodeFileSystem.read(path)).text, path);
}
