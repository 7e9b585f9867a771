import * as vscode from 'vscode';

export function commandLink(command: string, ...args: unknown[]): string {
  return `command:${command}?${encodeURIComponent(JSON.stringify(args))}`;
}

export function addCommand<A extends unknown[]>(
  context: vscode.ExtensionContext,
  command: string,
  run: (...args: A) => unknown,
): void {
  context.subscriptions.push(vscode.commands.registerCommand(command, run));
}
