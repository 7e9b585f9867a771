import { applyEdits, decodeText, encodeText, type Finding, type TextEdit } from '../../core';
import { nodeFileSystem } from '../../node/file-system';
import { replaceFile } from '../../node/replace-file';

/** Returns the number of edits made in each file. */
export function applySafeFixes(findings: readonly Finding[]): Map<string, number> {
  const byFile = new Map<string, TextEdit[]>();
  for (const edit of findings.flatMap(({ fix }) => (fix?.safe ? fix.edits : []))) {
    byFile.set(edit.at.file, [...(byFile.get(edit.at.file) ?? []), edit]);
  }
  const counts = new Map<string, number>();
  for (const [file, edits] of byFile) {
    const { text, encoding } = decodeText(nodeFileSystem.read(file));
    const result = applyEdits(text, edits);
    replaceFile(file, encodeText(result.text, encoding));
    counts.set(file, result.applied);
  }
  return counts;
}
