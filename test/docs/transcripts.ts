import { escapeRegExp } from '../../src/base/regexp';

/** The `$` commands of a `console` block, each with the output under it. */
export function stepsOf(transcript) {
  return transcript
    .split(/^\$ /m)
    .slice(1)
    .map((step) => {
      const [command, ...lines] = step.split('\n');
      return { command, output: lines.join('\n').trim() };
    });
}

/**
 * The shown text if the printed one fits it, else the printed one, so that a failure comes with a diff. A page may wrap
 * and indent lines, and `…` stands for any text.
 */
export function asShown(printed, shown) {
  const squeezed = (text) => text.replace(/\s+/g, ' ').trim();
  const pattern = shown.split('…').map(squeezed).map(escapeRegExp).join('.*');
  return new RegExp(`^${pattern}$`).test(squeezed(printed)) ? shown : printed;
}
