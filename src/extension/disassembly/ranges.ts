import * as vscode from 'vscode';
import type { LineRange } from '../../core';

export function rangeOfLines({ first, last }: LineRange): vscode.Range {
  return new vscode.Range(first, 0, last, 0);
}

export function rangeOnLine({ line, start, end }: { line: number; start: number; end: number }): vscode.Range {
  return new vscode.Range(line, start, line, end);
}
