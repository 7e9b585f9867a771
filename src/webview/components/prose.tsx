import type { JSX } from 'preact';

/** A message whose flags stay whole. A browser would end a line after the hyphen of `-D`, which then reads as a dash. */
export function Prose({ text }: { text: string }): JSX.Element {
  const parts = text.split(/((?<=^|\s)--?[A-Za-z]\S*)/);
  return <>{parts.map((part, index) => (index % 2 === 1 ? <span class="flag">{part}</span> : part))}</>;
}
