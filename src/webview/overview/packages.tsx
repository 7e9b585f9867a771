import type { JSX } from 'preact';
import type { Overview } from '../../protocol/inspector';
import { ComponentName, VERDICTS } from '../compatibility/parts';
import { Icon } from '../components/icon';
import { navigate } from '../saved-state';
import { Section } from './section';

const SHOWN = 3;

/** Those with nothing to do, which show what the answer rests on. */
export function Packages({ overview: { root, components, tasks } }: { overview: Overview }): JSX.Element {
  const more = { label: 'Try other cards', onClick: () => navigate({ view: 'compatibility', root }) };
  const note = components.length > SHOWN ? `${SHOWN} of ${components.length}` : undefined;
  return (
    <Section title={tasks.length > 0 ? 'Other packages and images' : 'Packages and images'} note={note} more={more}>
      <ul class="rows">
        {components.slice(0, SHOWN).map((component) => (
          <li>
            <Icon name={VERDICTS[component.verdict].icon} label={VERDICTS[component.verdict].word} />
            <div class="line">
              <ComponentName component={component} />
              <span class="muted">{component.reason}</span>
            </div>
          </li>
        ))}
      </ul>
    </Section>
  );
}
