import type { JSX } from 'preact';
import type { Route } from '../protocol/inspector';
import { AuditView } from './audit/audit-view';
import { CompareView } from './compare/compare-view';
import { CompatibilityView } from './compatibility/compatibility-view';
import { Tabs } from './components/controls';
import { LibrariesView } from './libraries/libraries-view';
import { FileView } from './objects/file-view';
import { FileList } from './objects/file-list';
import { OverviewView } from './overview/overview-view';
import { save, saved, useSaved } from './saved-state';

const VIEWS: readonly { value: Route['view']; label: string; View: () => JSX.Element }[] = [
  { value: 'overview', label: 'Overview', View: OverviewView },
  { value: 'compatibility', label: 'Compatibility', View: CompatibilityView },
  { value: 'objects', label: 'Code objects', View: ObjectsView },
  { value: 'libraries', label: 'Device libraries', View: LibrariesView },
  { value: 'audit', label: 'Audit', View: () => <AuditView key={saved().auditPath} /> },
  { value: 'compare', label: 'Compare', View: CompareView },
];

export function App(): JSX.Element {
  const { view } = useSaved();
  const { View, label } = VIEWS.find(({ value }) => value === view) ?? { View: ObjectsView };
  return (
    <>
      <nav>
        <Tabs label="Inspector views" choices={VIEWS} value={view} onChange={(next) => save({ view: next })} />
      </nav>
      <div class="view" role="tabpanel" aria-label={label}>
        <View />
      </div>
    </>
  );
}

/** The editor of one .hsaco or .co file. */
export function FileApp(): JSX.Element {
  const { filePage } = useSaved();
  return <div class="view">{filePage && <FileView page={filePage} />}</div>;
}

function ObjectsView(): JSX.Element {
  const { filePage } = useSaved();
  if (!filePage) return <FileList />;
  return <FileView key={filePage.query.file} page={filePage} onBack={() => save({ filePage: undefined })} />;
}
