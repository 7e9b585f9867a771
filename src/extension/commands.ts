import * as vscode from 'vscode';

export function commandLink(command: string, ...args: unknown[]): string {
  // The editor decodes the query twice.
  return `command:${command}?${encodeURIComponent(JSON.stringify(args).replaceAll('%', '\\u0025'))}`;
}

export function addCommand<A extends unknown[]>(
  context: vscode.ExtensionContext,
  command: string,
  run: (...args: A) => unknown,
): void {
  context.subscriptions.push(vscode.commands.registerCommand(command, run));
}
