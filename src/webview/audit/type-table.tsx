import type { JSX } from 'preact';
import type { TypeComparison } from '../../protocol/inspector';
import { Icon } from '../components/icon';
import { fileName } from '../format';

export function TypeTable({ types: { kind, library, rows } }: { types: TypeComparison }): JSX.Element {
  return (
    <table class="matrix types" aria-label="Types">
      <thead>
        <tr>
          <td />
          <th>{kind === 'call' ? 'Called as' : 'Declared as'}</th>
          <th title={library}>{library === undefined ? 'Declared as' : `Defined in ${fileName(library)} as`}</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(({ part, written, expected, differs }) => (
          <tr>
            <th scope="row">{part}</th>
            <td class={differs ? 'wrap missing' : 'wrap'}>
              <Type type={written} /> {differs && <Icon name="error" label="differs" />}
            </td>
            <td class="wrap">
              <Type type={expected} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Type({ type }: { type: string | undefined }): JSX.Element {
  return type === undefined ? <span class="muted">none</span> : <span class="code">{type}</span>;
}
