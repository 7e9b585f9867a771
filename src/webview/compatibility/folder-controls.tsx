import type { JSX } from 'preact';
import { Select } from '../components/controls';
import { useRequest } from '../hooks/use-request';
import { useRevision } from '../hooks/use-revision';
import { act } from '../host';
import { updatePage } from './page-state';

/** The folders are asked for on their own, so that one which cannot be read can still be left. */
export function FolderControls({ root }: { root: string | undefined }): JSX.Element {
  const { value: choices = [] } = useRequest('folders', null, { revision: useRevision('settingsChanged') });
  const chosen = choices.find(({ value }) => value === root) ?? choices[0];
  return (
    <>
      {chosen && choices.length > 1 && (
        <Select label="Folder" value={chosen.value} choices={choices} onChange={(next) => updatePage({ root: next })} />
      )}
      <button title="Read the files and environments again" onClick={() => act('refresh', null)}>
        Refresh
      </button>
    </>
  );
}
