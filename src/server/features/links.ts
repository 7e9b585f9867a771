import { escapeMarkdown, type Origin } from '../../core';
import type { OpenFiles } from '../open-files';

export function linkToLine(openFiles: OpenFiles, label: string, { file, line }: Origin): string {
  const uri = openFiles.uriOf(file).replace(/[()]/g, (bracket) => (bracket === '(' ? '%28' : '%29'));
  return `[${escapeMarkdown(label)}](${uri}#L${line})`;
}
