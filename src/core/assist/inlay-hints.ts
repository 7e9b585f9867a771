import { cardSummary } from './cards';
import { lineAround, targetsIn } from './tokens';

export interface CardHint {
  readonly offset: number;
  readonly label: string;
  readonly allCards: string;
}

const COMMENT = /(?:^|\s)(?:#|\/\/)\s/;

/** The cards of each target between two offsets, outside comments. In a list, each target gets only its first. */
export function cardHints(text: string, from: number, to: number): CardHint[] {
  const { start } = lineAround(text, from);
  return Array.from(text.slice(start, lineAround(text, to).end).matchAll(/[^\r\n]+/g)).flatMap(({ 0: line, index }) => {
    const [beforeComment = ''] = line.split(COMMENT, 1);
    const targets = targetsIn({ text: beforeComment, start: start + index, end: start + index + beforeComment.length });
    return targets.flatMap(({ processor, end }) =>
      processor?.cards.length
        ? {
            offset: end,
            label: cardSummary(processor, targets.length === 1 ? 2 : 1),
            allCards: processor.cards.join(', '),
          }
        : [],
    );
  });
}
