import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { OverviewTask } from '../../protocol/inspector';
import { FileLink } from '../components/file-link';
import { Icon } from '../components/icon';
import { Section } from './section';

/** Few enough to leave the rest of the page in sight. */
const SHOWN_AT_FIRST = 4;

export function Tasks({ tasks }: { tasks: readonly OverviewTask[] }): JSX.Element {
  const [showsAll, showAll] = useState(false);
  const more = { label: showsAll ? 'Show fewer' : `Show all ${tasks.length}`, onClick: () => showAll(!showsAll) };
  return (
    <Section title="What to do" more={tasks.length > SHOWN_AT_FIRST ? more : undefined}>
      <ul class="rows">
        {tasks.slice(0, showsAll ? undefined : SHOWN_AT_FIRST).map(({ severity, problem, step, link }) => (
          <li>
            <Icon name={severity} label={severity} />
            <div>
              <div class="line">
                <strong>{step ?? problem}</strong>
                {link && <FileLink link={link} />}
              </div>
              {step && <div class="muted">{problem}</div>}
            </div>
          </li>
        ))}
      </ul>
    </Section>
  );
}
