import { useEffect, useState } from 'preact/hooks';
import type {
  CardSpec,
  Change,
  KernelId,
  KernelQuery,
  ObjectId,
  LibrariesQuery,
  Route,
  RunsOnQuery,
} from '../protocol/inspector';
import { editor } from './host';

export interface FilePage {
  readonly tab: 'kernels' | 'objects' | 'runsOn';
  readonly query: KernelQuery;
  readonly kernel?: KernelId;
  readonly object?: ObjectId;
}

export interface CompatibilityPage {
  readonly tab: 'one' | 'several';
  readonly root?: string;
  /** A card that is being tried, in place of the bound one. */
  readonly gpu?: string;
  /** The matrix's columns, once the user has changed them. */
  readonly cards?: readonly CardSpec[];
}

/** All that the page needs to come back as it was, after the window is reloaded. */
interface SavedState {
  readonly version: 2;
  readonly view: Route['view'];
  readonly compatibility: CompatibilityPage;
  readonly filePage?: FilePage;
  readonly fileFilter: string;
  readonly enlargedKernel?: boolean;
  readonly chartSgprs?: boolean;
  readonly runsOn: Omit<RunsOnQuery, 'file'>;
  readonly libraries: LibrariesQuery;
  readonly consumer?: string;
  readonly auditPath?: string;
  readonly compare: {
    readonly before?: string;
    readonly after?: string;
    readonly search?: string;
    readonly verdict?: Change['verdict'];
    /** The key of the selected change. */
    readonly selected?: string;
  };
}

const FRESH: SavedState = {
  version: 2,
  view: 'overview',
  compatibility: { tab: 'one' },
  fileFilter: '',
  runsOn: {},
  libraries: {},
  compare: {},
};

const restored = editor.getState() as SavedState | undefined;
// What an earlier release saved lacks the views that came later.
let state = restored?.version === FRESH.version ? { ...FRESH, ...restored } : FRESH;
const listeners = new Set<(state: SavedState) => void>();

export function save(change: Partial<SavedState>): void {
  state = { ...state, ...change };
  editor.setState(state);
  for (const listener of listeners) listener(state);
}

export function saved(): SavedState {
  return state;
}

export function useSaved(): SavedState {
  const [, rerender] = useState(state);
  useEffect(() => {
    listeners.add(rerender);
    rerender(state);
    return () => listeners.delete(rerender);
  }, []);
  return state;
}

export function navigate(route: Route): void {
  save({ view: route.view, ...stateOf(route) });
}

function stateOf(route: Route): Partial<SavedState> {
  switch (route.view) {
    case 'overview':
    case 'compatibility':
      return route.root === undefined
        ? {}
        : { compatibility: { ...state.compatibility, tab: 'one', root: route.root, gpu: undefined } };
    case 'objects': {
      const { filter = '', file, object, kernel, enlarge } = route;
      if (file === undefined) return { filePage: undefined, fileFilter: filter };
      const query = { file, object, search: filter };
      return { filePage: { tab: 'kernels', query, kernel }, ...(enlarge && { enlargedKernel: true }) };
    }
    case 'libraries':
      return {};
    case 'audit':
      return { auditPath: route.path };
    case 'compare':
      return { compare: { before: route.before, after: route.after } };
  }
}
