import { messageOf } from '../../../base/input-error';
import { type Compatibility, parseCard, judgedCard } from '../../../core';
import type {
  CardSpec,
  CompatibilityMatrix,
  ComponentReport,
  MatrixColumn,
  MatrixRow,
} from '../../../protocol/inspector';
import { linked, nameOf, noticesOf, type SurveyedFolder } from './compatibility';

/** Without `cards`, for those that the settings bind, or else this machine's. */
export function matrixOf(folder: SurveyedFolder, cards = startingCards(folder)): CompatibilityMatrix {
  const { links } = folder;
  const distinct = [...new Map(cards.map((card) => [`${card.gpu} ${card.rocm}`, card])).values()];
  const judged = distinct.map((card) => judge(folder, card));
  const components = judged.map(({ report }) => keyed(report?.components.map((each) => linked(each, links)) ?? []));
  const rows = [...new Map(components.flatMap((column) => [...column]).toReversed())].map(
    ([key, component]): MatrixRow => ({ key, component, cells: components.map((column) => column.get(key) ?? null) }),
  );
  return {
    columns: judged.map(({ column }) => column),
    // Not by verdict, so that rows stay in place as cards come and go.
    rows: rows.sort((a, b) => a.key.localeCompare(b.key, 'en', { numeric: true })),
    notices: [...new Set(judged.flatMap(({ report }) => (report ? noticesOf(report, links) : [])))],
  };
}

function startingCards({ project, survey }: SurveyedFolder): readonly CardSpec[] {
  const bound = project.boundCards();
  const cards = bound.length > 0 ? bound : [judgedCard(survey.judge()) ?? []].flat();
  return cards.map((card) => ({ gpu: nameOf(card), rocm: card.rocm }));
}

/** A remembered card that can no longer be read keeps its column, so that it can be removed. */
function judge({ survey }: SurveyedFolder, card: CardSpec): { column: MatrixColumn; report?: Compatibility } {
  const name = card.gpu.replace(/^(?:Radeon|Instinct) (?=\D)/, '');
  let named;
  try {
    named = parseCard(card.gpu, card.rocm);
  } catch (error) {
    return { column: { card, name, detail: '', verdict: 'unknown', summary: `${messageOf(error)}.`, steps: [] } };
  }
  const { processor } = named.gpu;
  const detail = [!name.startsWith(processor) && processor, card.rocm && `ROCm ${card.rocm}`]
    .filter(Boolean)
    .join(', ');
  const report = survey.judge(named);
  const { verdict, summary, steps } = report;
  return { column: { card, name, detail, verdict, summary, steps }, report };
}

/** The line is no part of a key, since a fault may stand on another line of the file than its component. */
function keyed(components: readonly ComponentReport[]): Map<string, ComponentReport> {
  const byKey = new Map<string, ComponentReport>();
  for (const component of components.toSorted((a, b) => (a.link?.line ?? 0) - (b.link?.line ?? 0))) {
    const stem = `${component.link?.file ?? ''} ${component.name} ${component.installed}`;
    let count = 0;
    while (byKey.has(`${stem} ${count}`)) count++;
    byKey.set(`${stem} ${count}`, component);
  }
  return byKey;
}
