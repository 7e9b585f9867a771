import * as vscode from 'vscode';
import { addCommand, commandLink } from './commands';

const OPEN_RULE_PAGE = 'rocmLens.openRulePage';

/** The server links the page's Markdown source, which any editor can open. This one can also render it. */
export function withRenderedPage(diagnostic: vscode.Diagnostic): vscode.Diagnostic {
  if (typeof diagnostic.code === 'object') {
    const { value } = diagnostic.code;
    diagnostic.code = { value, target: vscode.Uri.parse(commandLink(OPEN_RULE_PAGE, value)) };
  }
  return diagnostic;
}

export function registerRulePages(context: vscode.ExtensionContext): void {
  addCommand(context, OPEN_RULE_PAGE, (rule?: unknown) => {
    const page = typeof rule === 'string' && /^[\w-]+$/.test(rule) ? rule : 'README';
    const uri = vscode.Uri.joinPath(context.extensionUri, 'docs', 'rules', `${page}.md`);
    return vscode.commands.executeCommand('markdown.showPreviewToSide', uri);
  });
}
