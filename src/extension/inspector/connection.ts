import * as vscode from 'vscode';
import { messageOf } from '../../base/input-error';
import { toCorePath } from '../../node/file-system';
import { type InspectorApi, type InspectorEvent, OVERVIEW_COMMANDS, type Route } from '../../protocol/inspector';
import { type ClientMessage, type Handlers, RpcServer } from '../../protocol/rpc';
import { openBeside } from '../beside';
import { bindCard } from '../gpu/bind';
import { pickCard } from '../gpu/pick';
import { openRulePage } from '../rule-pages';
import { addFolder } from './add-folder';
import { pickBinary, reportingFailure } from './dialogs';
import { followWorkspace } from './follow-workspace';
import { objdumpChoice, onDidChangeObjdumpChoice } from './objdump-choice';
import { loadPage } from './page';
import { exportKernels, extractObject } from './saving';
import type { Services } from './services';
import { showInstruction } from './show-instruction';
import { watchFiles } from './watching';

/** The extension's end of one webview: it answers requests and reports changes, until the panel closes. */
export class Connection {
  private route: Route | undefined;
  private watchedFiles: vscode.Disposable | undefined;

  constructor(
    private readonly panel: vscode.WebviewPanel,
    private readonly services: Services,
    file?: string,
  ) {
    const server = new RpcServer(
      this.handlers(),
      (message) => this.post(message),
      (error) => services.log.info(`Inspector: ${messageOf(error)}`),
    );
    const subscriptions = vscode.Disposable.from(
      panel.webview.onDidReceiveMessage((message: ClientMessage) => server.receive(message)),
      onDidChangeObjdumpChoice(() => this.notify('objdumpChanged')),
      ...followWorkspace(panel, services, (kind) => this.notify(kind)),
    );
    panel.onDidDispose(() => {
      this.post = () => undefined;
      subscriptions.dispose();
      this.watchedFiles?.dispose();
      server.cancelAll();
    });
    loadPage(panel.webview, services.extensionUri, file);
  }

  /** The page fetches the route itself, so that none is lost while the page is still loading. */
  navigate(route: Route): void {
    this.route = route;
    this.notify('routeWaiting');
  }

  private post = (message: unknown): void => void this.panel.webview.postMessage(message);

  private notify(kind: InspectorEvent['kind']): void {
    this.post({ kind });
  }

  private handlers(): Handlers<InspectorApi> {
    const { workers, catalog, disassembly, metadata } = this.services;
    return {
      summary: (params, call) => workers.read('summary', params, call),
      objects: (params, call) => workers.read('objects', params, call),
      kernels: (params, call) => workers.read('kernels', params, call),
      kernel: (params, call) => workers.read('kernel', params, call),
      object: (params, call) => workers.read('object', params, call),
      runsOn: (params, call) => workers.read('runsOn', params, call),
      libraries: (params, call) => workers.read('libraries', params, call),
      overview: (params, call) => workers.read('overview', params, call),
      compatibility: (params, call) => workers.read('compatibility', params, call),
      compatibilityMatrix: (params, call) => workers.read('compatibilityMatrix', params, call),
      audit: (params, call) => workers.read('audit', params, call),
      compare: (params, call) => workers.read('compare', params, call),
      pressure: (params, call) => workers.call('pressure', { ...params, ...objdumpChoice() }, call),
      instructionTexts: (params, call) => workers.call('instructionTexts', { ...params, ...objdumpChoice() }, call),
      files: async (_, call) => {
        const files = await catalog.files(call);
        if (files.length > 0) workers.warmUp();
        return files;
      },
      folders: () =>
        (vscode.workspace.workspaceFolders ?? []).map(({ name, uri }) => ({
          value: toCorePath(uri.fsPath),
          label: name,
        })),
      takeRoute: () => {
        const { route } = this;
        this.route = undefined;
        return route;
      },
      watchFiles: ({ files }) => {
        this.watchedFiles?.dispose();
        this.watchedFiles = watchFiles(files, () => this.notify('watchedFileChanged'));
      },
      refresh: () => {
        workers.forgetSettings();
        this.notify('settingsChanged');
      },
      pickBinary: ({ title }) => pickBinary(catalog, title),
      pickCard: ({ title }) => pickCard(workers, title),
      bindCard: ({ root, gpu }) => reportingFailure(bindCard(vscode.Uri.file(root), gpu)),
      addFolder: () => reportingFailure(addFolder(this.services)),
      start: ({ command, root }) => {
        const file = root === undefined || command === 'doctor' ? {} : { uri: vscode.Uri.file(root).toString() };
        if (OVERVIEW_COMMANDS.includes(command)) void vscode.commands.executeCommand(`rocmLens.${command}`, file);
      },
      openLink: (link) => reportingFailure(openBeside(this.panel.viewColumn, link)),
      openRule: ({ rule }) => openRulePage(this.services.extensionUri, rule, this.panel.viewColumn),
      exportKernels: ({ query, format }) => reportingFailure(exportKernels(workers, query, format)),
      extract: (object) => reportingFailure(extractObject(workers, object)),
      showMetadata: (object) => reportingFailure(metadata.show(object)),
      disassemble: ({ kernel, title }) => reportingFailure(disassembly.show(kernel, title)),
      showInstruction: (ref) => reportingFailure(showInstruction(disassembly, this.panel.viewColumn, ref)),
    };
  }
}
