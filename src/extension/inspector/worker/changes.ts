import { extname } from '../../../base/paths';
import { affectsAudit, formatOfPath } from '../../../core';
import type { InspectorEvent } from '../../../protocol/inspector';

/** Settings and profiles are JSON; a folder or a script may have no extension. */
function maySetSomething(path: string): boolean {
  return formatOfPath(path) !== undefined || ['', '.json'].includes(extname(path));
}

/** Answered by a worker because knowing the formats loads their parsers, which activation should not pay for. */
export function changesIn(paths: readonly string[]): InspectorEvent['kind'][] {
  const changes: InspectorEvent['kind'][] = [];
  if (paths.some(maySetSomething)) changes.push('settingsChanged');
  if (paths.some((path) => affectsAudit(path) || maySetSomething(path))) changes.push('buildChanged');
  return changes;
}
