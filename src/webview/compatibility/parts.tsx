import type { JSX } from 'preact';
import type { CompatibilityVerdict, ComponentReport } from '../../protocol/inspector';
import { FileLink } from '../components/file-link';
import { Icon, type IconName } from '../components/icon';
import { Message, Notice } from '../components/states';

export const VERDICTS: Record<CompatibilityVerdict, { icon: IconName; word: string }> = {
  runs: { icon: 'ok', word: 'Runs' },
  'needs-settings': { icon: 'warning', word: 'Needs settings' },
  fails: { icon: 'error', word: 'Fails' },
  unknown: { icon: 'unknown', word: 'Unknown' },
};

export function Verdict({ verdict }: { verdict: CompatibilityVerdict }): JSX.Element {
  const { icon, word } = VERDICTS[verdict];
  return (
    <span class="verdict-word">
      <Icon name={icon} /> <span>{word}</span>
    </span>
  );
}

/** The answer in one sentence, at the head of a page. */
export function Summary({ icon, children }: { icon: IconName; children: string }): JSX.Element {
  return (
    <h1 class={`summary ${icon}`} aria-live="polite">
      <Icon name={icon} />
      {children}
    </h1>
  );
}

export function ComponentName({ component }: { component: ComponentReport }): JSX.Element {
  const { name, version, installed, link } = component;
  return (
    <span class="component-name">
      <span class="wrap">
        <strong>{name}</strong> {version}
      </span>
      {installed && (
        <span class="tag" title="Read from an environment on disk, not from what a file would install">
          installed
        </span>
      )}
      {link && <FileLink link={link} />}
    </span>
  );
}

interface StepsProps {
  steps: readonly string[];
  components: readonly ComponentReport[];
}

/** A step says "it" and "the image", so the components that it is for stand under it. */
export function Steps({ steps, components }: StepsProps): JSX.Element {
  const subjectsOf = (text: string): string =>
    components
      .filter(({ step }) => step === text)
      .map(({ name, link }) => (link ? `${name} in ${link.label}` : name))
      .join(', ');
  return (
    <ol class="steps">
      {steps.map((step) => (
        <li>
          {step}
          {components.length > 1 && <div class="muted">For {subjectsOf(step)}</div>}
        </li>
      ))}
    </ol>
  );
}

export function Notices({ notices }: { notices: readonly string[] }): JSX.Element | null {
  if (notices.length === 0) return null;
  return (
    <section>
      <h2>Not read in full</h2>
      {notices.map((notice) => (
        <Notice icon="warning">{notice}</Notice>
      ))}
    </section>
  );
}

export function NoFolder(): JSX.Element {
  return (
    <Message title="No folder is open">
      <p>Open a project's folder to see whether it runs on an AMD GPU.</p>
    </Message>
  );
}
