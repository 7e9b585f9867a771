import * as vscode from 'vscode';
import { toCorePath } from '../../node/file-system';
import type { ReadApi } from '../../protocol/inspector';
import type { Call, Params, Result } from '../../protocol/rpc';
import { WorkerProcess } from './worker-process';
import type { WorkerApi, Workspace } from './worker/api';

/** Work that can take long has a process of its own, so that it never holds up the scrolling of a table. */
const OWN_PROCESS: Partial<Record<keyof WorkerApi, string>> = {
  scan: 'scan',
  changesIn: 'scan',
  libraries: 'libraries',
  overview: 'compatibility',
  compatibility: 'compatibility',
  compatibilityMatrix: 'compatibility',
  cards: 'cards',
  kernelBuilds: 'source',
  deviceCompiles: 'source',
  spillMarks: 'marks',
  disassembly: 'disassembly',
  instructionHover: 'disassembly',
  pressure: 'pressure',
  instructionTexts: 'pressure',
  audit: 'analysis',
  compare: 'analysis',
};

export function workspaceRoots(): string[] {
  const folders = vscode.workspace.workspaceFolders ?? [];
  return folders.filter(({ uri }) => uri.scheme === 'file').map(({ uri }) => toCorePath(uri.fsPath));
}

function currentWorkspace(generation: number): Workspace {
  const dirty = vscode.workspace.textDocuments.filter(({ isDirty, uri }) => isDirty && uri.scheme === 'file');
  const unsaved = Object.fromEntries(dirty.map((document) => [toCorePath(document.uri.fsPath), document.getText()]));
  return { roots: workspaceRoots(), unsaved, generation };
}

export class Workers implements vscode.Disposable {
  private readonly processes = new Map<string, WorkerProcess<WorkerApi>>();
  private generation = 0;

  constructor(
    private readonly script: string,
    private readonly log: vscode.LogOutputChannel,
  ) {}

  call<M extends keyof WorkerApi>(method: M, params: Params<WorkerApi, M>, call?: Call): Promise<Result<WorkerApi, M>> {
    const name = OWN_PROCESS[method] ?? 'files';
    const worker =
      this.processes.get(name) ?? new WorkerProcess<WorkerApi>(this.script, (text) => this.log.error(text));
    this.processes.set(name, worker);
    return worker.call(method, params, call);
  }

  read<M extends keyof ReadApi>(method: M, params: Params<ReadApi, M>, call?: Call): Promise<Result<WorkerApi, M>> {
    return this.call(method, { ...params, workspace: currentWorkspace(this.generation) }, call);
  }

  /** Starts the process that reads files, so that the first click does not wait for it. */
  warmUp(): void {
    this.call('ping', null).catch((error: Error) => this.log.warn(error.message));
  }

  forgetSettings(): void {
    this.generation++;
  }

  dispose(): void {
    for (const worker of this.processes.values()) worker.dispose();
  }
}
