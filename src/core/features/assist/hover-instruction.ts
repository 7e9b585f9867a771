import { describeInstructionAt } from '../assembly/describe';
import { isAmdgpuAssembly, isAssemblyFileName } from '../assembly/recognise';
import { surroundingsIn, withoutBlockComments } from '../assembly/source-file';
import type { AssistedDocument, Hover } from './document';

export function hoverOnInstruction(
  document: Pick<AssistedDocument, 'path' | 'text'>,
  offset: number,
): Hover | undefined {
  if (!isAssemblyFileName(document.path)) return undefined;
  const text = withoutBlockComments(document.text);
  const isInComment = text[offset] !== document.text[offset] && text[offset] === ' ';
  if (isInComment || !isAmdgpuAssembly(text)) return undefined;
  const start = offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
  const end = text.indexOf('\n', offset);
  const found = describeInstructionAt(
    text.slice(start, end < 0 ? undefined : end),
    offset - start,
    surroundingsIn(text),
  );
  return found && { ...found, start: start + found.start, end: start + found.end };
}
