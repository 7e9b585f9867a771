import type { ComponentChildren, JSX } from 'preact';

interface Props {
  title: string;
  note?: string;
  /** Leads to the whole of what the section sums up. */
  more?: { readonly label: string; readonly onClick: () => void };
  children: ComponentChildren;
}

export function Section({ title, note, more, children }: Props): JSX.Element {
  return (
    <section aria-label={title}>
      <header>
        <h2>{title}</h2>
        <span class="muted fill">{note}</span>
        {more && (
          <button class="link" onClick={more.onClick}>
            {more.label}
          </button>
        )}
      </header>
      {children}
    </section>
  );
}
