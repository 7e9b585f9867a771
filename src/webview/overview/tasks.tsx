import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { groupBy } from '../../base/lists';
import type { OverviewTask } from '../../protocol/inspector';
import { FileLink } from '../components/file-link';
import { Icon } from '../components/icon';
import { Section } from './section';

/** Few enough to leave the rest of the page in sight. */
const SHOWN_AT_FIRST = 4;
const LINKS_SHOWN = 3;

export function Tasks({ tasks }: { tasks: readonly OverviewTask[] }): JSX.Element {
  const [showsAll, showAll] = useState(false);
  const groups = [...groupBy(tasks, ({ problem, step }) => `${problem} ${step}`).values()];
  const hasMore = groups.length > SHOWN_AT_FIRST || groups.some(({ length }) => length > LINKS_SHOWN);
  const more = { label: showsAll ? 'Show fewer' : `Show all ${tasks.length}`, onClick: () => showAll(!showsAll) };
  return (
    <Section title="What to do" more={hasMore ? more : undefined}>
      <ul class="rows">
        {groups.slice(0, showsAll ? undefined : SHOWN_AT_FIRST).map((same) => (
          <Task same={same.slice(0, showsAll ? undefined : LINKS_SHOWN)} />
        ))}
      </ul>
    </Section>
  );
}

/** One fault, with each place that has it. */
function Task({ same }: { same: readonly OverviewTask[] }): JSX.Element | null {
  if (!same[0]) return null;
  const { severity, problem, step } = same[0];
  return (
    <li>
      <Icon name={severity} label={severity} />
      <div>
        <div class="line">
          <strong>{step ?? problem}</strong>
          {same.map(({ link }) => link && <FileLink link={link} />)}
        </div>
        {step && <div class="muted">{problem}</div>}
      </div>
    </li>
  );
}
