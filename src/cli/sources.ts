import { unlessBadInput } from '../base/input-error';
import { LineIndex } from '../base/line-index';
import { memoize } from '../base/memoize';
import { type Identity, type Project, readText, redact } from '../core';
import { nodeFileSystem, toCorePath } from '../node/file-system';
import type { Sources } from './terminal';

function textOf(file: string | undefined): string {
  return (file && unlessBadInput(() => readText(nodeFileSystem, file))) ?? '';
}

/** A project holds no text of a large file. A notebook is large by its pictures, so it is read again. */
export function sourcesFrom(linesOf: Sources['linesOf']): Sources {
  const withText = (file: string): LineIndex => {
    const lines = linesOf(file);
    return lines.text === '' && file.endsWith('.ipynb') ? new LineIndex(textOf(file)) : lines;
  };
  return { cwd: toCorePath('.'), linesOf: memoize(withText) };
}

export function sourcesOf(project: Project): Sources {
  return {
    ...sourcesFrom((file) => project.linesOf(file)),
    findingsIn: memoize((file: string) => unlessBadInput(() => project.withCheckedFixes(project.findings(file))) ?? []),
  };
}

/** For a redacted report, which names `files` by their redacted paths. Their text is redacted too. */
export function redactedSources(files: readonly string[], identity: Identity): Sources {
  const linesOf = (shown: string): LineIndex => {
    const file = files.find((each) => redact(each, identity) === shown);
    return new LineIndex(redact(textOf(file), identity));
  };
  return { cwd: redact(toCorePath('.'), identity), linesOf: memoize(linesOf) };
}
