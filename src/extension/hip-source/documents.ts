import * as vscode from 'vscode';

/** The editor takes a .h for C or C++, and another extension may claim .hip. */
export const SOURCES: vscode.DocumentSelector = [
  ...['cpp', 'cuda-cpp', 'c', 'hip'].map((language) => ({ language, scheme: 'file' })),
  { pattern: '**/*.{hip,cuh,inc,inl}', scheme: 'file' },
];

export const LENS_SETTING = 'rocmLens.codeLens.kernels';

export function wantsLenses(document: vscode.TextDocument): boolean {
  return (
    vscode.languages.match(SOURCES, document) > 0 &&
    vscode.workspace.getConfiguration(undefined, document).get(LENS_SETTING, true)
  );
}
