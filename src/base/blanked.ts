/** Spaces in place of a comment or a string, so that what follows keeps its offset and its line. */
export function blanked(text: string): string {
  return text.replace(/[^\r\n]/g, ' ');
}
