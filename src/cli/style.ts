/** The terminal's own eight colours, which its theme keeps readable on light and dark. */
const CODES = {
  bad: '1;31',
  doubtful: '1;33',
  good: '1;32',
  note: '1;36',
  heading: '1',
  faint: '2',
  added: '32',
  removed: '31',
};

export type Style = keyof typeof CODES;
export type Paint = (style: Style, text: string) => string;

export const inColour: Paint = (style, text) => text && `\x1b[${CODES[style]}m${text}\x1b[0m`;
export const plain: Paint = (_, text) => text;

/** TERM=dumb is an editor's build pane as a rule, which wants a finding on one line. */
export function isTerminal(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY === true && process.env.TERM !== 'dumb';
}

/** Node knows NO_COLOR. FORCE_COLOR does not reach a pipe: many a CI sets it, and programs there read our lines. */
export function hasColour(stream: NodeJS.WriteStream): boolean {
  return isTerminal(stream) && stream.hasColors();
}
