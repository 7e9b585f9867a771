import { useEffect, useState } from 'preact/hooks';
import type { InspectorEvent } from '../../protocol/inspector';
import { act, onHostEvent } from '../host';

/** A number that grows each time the extension reports such a change. */
export function useRevision(kind: InspectorEvent['kind']): number {
  const [revision, setRevision] = useState(0);
  useEffect(() => onHostEvent((event) => event.kind === kind && setRevision((old) => old + 1)), [kind]);
  return revision;
}

/** Grows when one of the files is rewritten, wherever it is. One part of the page at a time may use it. */
export function useFileRevision(files: readonly string[]): number {
  useEffect(() => {
    act('watchFiles', { files });
    return () => act('watchFiles', { files: [] });
  }, [JSON.stringify(files)]);
  return useRevision('watchedFileChanged');
}
