/** Splits options as a shell or a response file does: at white space, outside quotes. Nothing is expanded. */
export function splitWords(text: string): string[] {
  const words = text.match(/(?:[^\s'"\\]|\\[^]|'[^']*'|"(?:[^"\\]|\\[^])*")+/g) ?? [];
  return words.map((word) =>
    word.replace(
      /\\([^])|'([^']*)'|"((?:[^"\\]|\\[^])*)"/g,
      (_, escaped?: string, single?: string, double?: string) => {
        return escaped ?? single ?? double?.replace(/\\(["\\])/g, '$1') ?? '';
      },
    ),
  );
}
