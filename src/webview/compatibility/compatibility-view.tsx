import type { JSX } from 'preact';
import type { Choice } from '../../protocol/inspector';
import { Tabs } from '../components/controls';
import { type CompatibilityPage, useSaved } from '../saved-state';
import { FolderControls } from './folder-controls';
import { OneCard } from './one-card';
import { updatePage } from './page-state';
import { SeveralCards } from './several-cards';

const TABS: readonly Choice<CompatibilityPage['tab']>[] = [
  { value: 'one', label: 'One card' },
  { value: 'several', label: 'Several cards' },
];

/** Whether each package and image runs on a GPU, or on each of several. */
export function CompatibilityView(): JSX.Element {
  const { compatibility: page } = useSaved();
  return (
    <>
      <div class="toolbar">
        <Tabs label="Compatibility" choices={TABS} value={page.tab} onChange={(tab) => updatePage({ tab })} />
        <span class="fill" />
        <FolderControls root={page.root} />
      </div>
      {page.tab === 'one' ? <OneCard key={page.root} page={page} /> : <SeveralCards key={page.root} page={page} />}
    </>
  );
}
