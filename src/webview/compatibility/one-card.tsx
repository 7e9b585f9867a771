import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { CompatibilityReport } from '../../protocol/inspector';
import { Icon } from '../components/icon';
import { Loaded } from '../components/states';
import { useRequest } from '../hooks/use-request';
import { useRevision } from '../hooks/use-revision';
import { act } from '../host';
import { type CompatibilityPage, navigate } from '../saved-state';
import { updatePage, withPickedCard } from './page-state';
import { ComponentName, NoFolder, Notices, Steps, Summary, Verdict, VERDICTS } from './parts';

export function OneCard({ page: { root, gpu } }: { page: CompatibilityPage }): JSX.Element {
  const request = useRequest('compatibility', { root, gpu }, { revision: useRevision('settingsChanged') });
  useTrialUntilBound(request.value);
  return (
    <>
      {request.value !== null && <CardBar report={request.value} tried={gpu} />}
      <Loaded request={request} activity="Checking packages and images">
        {(report) => (report ? <Report report={report} /> : <NoFolder />)}
      </Loaded>
    </>
  );
}

/** A card that is bound, here or elsewhere, ends the trial of another. */
function useTrialUntilBound(report: CompatibilityReport | null | undefined): void {
  const previous = useRef(report);
  useEffect(() => {
    if (!report) return;
    if (previous.current && previous.current.bound !== report.bound) updatePage({ gpu: undefined });
    previous.current = report;
  }, [report]);
}

function CardBar({
  report,
  tried,
}: {
  report: CompatibilityReport | undefined;
  tried: string | undefined;
}): JSX.Element {
  const { root = '', gpu, bound, unbound } = report ?? {};
  const card = gpu ?? tried;
  const pick = (): void => withPickedCard('Try a GPU', (name) => updatePage({ gpu: name }));
  return (
    <div class="toolbar">
      <span class="field">
        <span>GPU</span>
        <button class={report && !card ? 'primary' : undefined} title="Try a card. No file is changed." onClick={pick}>
          {card ?? 'Choose a card'} <Icon name="down" />
        </button>
      </span>
      {unbound && (
        <button
          class="primary"
          title="Write this card to .rocm-lens.json, for the Problems view and the command line too"
          onClick={() => act('bindCard', { root, gpu: unbound })}
        >
          Use for this workspace
        </button>
      )}
      {report && !card && <span class="muted">Most verdicts depend on the card.</span>}
      {bound && !unbound && <span class="muted">Set in .rocm-lens.json</span>}
      {tried !== undefined && (unbound ?? !report) && (
        <button class="link" onClick={() => updatePage({ gpu: undefined })}>
          {bound ? `Back to ${bound}` : 'Stop trying it'}
        </button>
      )}
    </div>
  );
}

function Report({
  report: { verdict, summary, components, steps, notices },
}: {
  report: CompatibilityReport;
}): JSX.Element {
  return (
    <div class="page compatibility">
      <Summary icon={VERDICTS[verdict].icon}>{summary}</Summary>
      {components.length === 0 ? (
        <NothingFound />
      ) : (
        <section>
          <h2>Packages, images and settings</h2>
          <ul class="components" aria-label="Components">
            {components.map((component) => (
              <li>
                <Verdict verdict={component.verdict} />
                <ComponentName component={component} />
                <p>{component.reason}</p>
              </li>
            ))}
          </ul>
        </section>
      )}
      {steps.length > 0 && (
        <section>
          <h2>What to do</h2>
          <Steps steps={steps} components={components} />
        </section>
      )}
      <Notices notices={notices} />
    </div>
  );
}

function NothingFound(): JSX.Element {
  return (
    <p class="muted">
      This view reads requirements and lock files, pyproject.toml, conda and pixi files, install scripts, Dockerfiles,
      Compose files and the folder's Python environments. For what you compile yourself, see the{' '}
      <button class="link" onClick={() => navigate({ view: 'overview' })}>
        Overview
      </button>
      .
    </p>
  );
}
