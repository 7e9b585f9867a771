import type { Libraries, LibrariesQuery } from '../../protocol/inspector';
import { type Request, useRequest } from '../hooks/use-request';
import { useRevision } from '../hooks/use-revision';
import { save, saved, useSaved } from '../saved-state';

export function useLibraries(): Request<Libraries> {
  return useRequest('libraries', useSaved().libraries, { revision: useRevision('settingsChanged') });
}

export function refineLibraries(change: LibrariesQuery): void {
  save({ libraries: { ...saved().libraries, ...change } });
}
