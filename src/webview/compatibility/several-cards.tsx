import type { JSX } from 'preact';
import type { CompatibilityMatrix } from '../../protocol/inspector';
import { Loaded, Message } from '../components/states';
import { useRequest } from '../hooks/use-request';
import { useRevision } from '../hooks/use-revision';
import type { CompatibilityPage } from '../saved-state';
import { Matrix } from './matrix';
import { updatePage, withPickedCard } from './page-state';
import { NoFolder, Notices } from './parts';

export function SeveralCards({ page: { root, cards } }: { page: CompatibilityPage }): JSX.Element {
  const request = useRequest('compatibilityMatrix', { root, cards }, { revision: useRevision('settingsChanged') });
  return (
    <Loaded request={request} activity="Checking packages and images">
      {(matrix) => (matrix ? <Cards matrix={matrix} own={cards} /> : <NoFolder />)}
    </Loaded>
  );
}

function Cards({ matrix, own }: { matrix: CompatibilityMatrix; own: CompatibilityPage['cards'] }): JSX.Element {
  // The user's own list is ahead of the matrix while a request is under way.
  const cards = own ?? matrix.columns.map(({ card }) => card);
  const add = (): void =>
    withPickedCard('Add a card to compare', (gpu) =>
      updatePage({ cards: cards.some((card) => card.gpu === gpu && !card.rocm) ? cards : [...cards, { gpu }] }),
    );
  const isEmpty = matrix.columns.length === 0;
  return (
    <>
      <div class="toolbar">
        <button class={isEmpty ? 'primary' : undefined} onClick={add}>
          Add a card…
        </button>
        {own && (
          <button class="link" onClick={() => updatePage({ cards: undefined })}>
            Back to the workspace's cards
          </button>
        )}
      </div>
      {isEmpty ? (
        <Message title="No cards to compare yet">
          <p>Add each card that the project should support, to see what runs on which. No file is changed.</p>
        </Message>
      ) : (
        <div class="page compatibility">
          <Matrix
            matrix={matrix}
            onRemove={({ gpu, rocm }) =>
              updatePage({ cards: cards.filter((card) => card.gpu !== gpu || card.rocm !== rocm) })
            }
          />
          <Notices notices={matrix.notices} />
        </div>
      )}
    </>
  );
}
