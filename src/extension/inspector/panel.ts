import * as vscode from 'vscode';
import type { Route } from '../../protocol/inspector';
import { Connection } from './connection';
import { KEEP_ALIVE } from './page';
import type { Services } from './services';

const PANEL_TYPE = 'rocmLens.inspector';

/** The one inspector panel of a window. */
export class InspectorPanel implements vscode.WebviewPanelSerializer {
  private open: { panel: vscode.WebviewPanel; connection: Connection } | undefined;

  constructor(private readonly services: Services) {}

  register(): vscode.Disposable {
    return vscode.window.registerWebviewPanelSerializer(PANEL_TYPE, this);
  }

  show(route: Route, preserveFocus = false): void {
    const place = { viewColumn: vscode.ViewColumn.Active, preserveFocus };
    this.open?.panel.reveal(undefined, preserveFocus);
    const connection =
      this.open?.connection ??
      this.adopt(vscode.window.createWebviewPanel(PANEL_TYPE, 'ROCm Inspector', place, KEEP_ALIVE));
    connection.navigate(route);
  }

  deserializeWebviewPanel(panel: vscode.WebviewPanel): Promise<void> {
    // A tab of the last session is revived only when shown, which may be after a command has opened a new one.
    this.open?.panel.dispose();
    this.adopt(panel);
    return Promise.resolve();
  }

  private adopt(panel: vscode.WebviewPanel): Connection {
    const connection = new Connection(panel, this.services);
    this.open = { panel, connection };
    panel.iconPath = vscode.Uri.joinPath(this.services.extensionUri, 'media', 'icon.png');
    panel.onDidDispose(() => (this.open = undefined));
    return connection;
  }
}
