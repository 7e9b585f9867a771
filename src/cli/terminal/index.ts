// All that only a terminal needs. It is built as cli-terminal.js, which `output.ts` loads.
import { inColour, plain } from '../style';
import { checkView } from './check';
import { compatView } from './compat';
import { doctorView } from './doctor';
import { explainView } from './explain';
import { reportView } from './reports';
import type { Screen } from './text';

export { Progress } from './progress';
export type { ReportKind } from './reports';
export type { Sources } from './snippets';

const USUAL_WIDTH = 100;
const NARROWEST = 30;

type OnScreen<View> = View extends (screen: Screen, ...rest: infer Rest) => string[]
  ? (...rest: Rest) => string[]
  : never;

export interface Views {
  readonly check: OnScreen<typeof checkView>;
  readonly compat: OnScreen<typeof compatView>;
  readonly doctor: OnScreen<typeof doctorView>;
  readonly explain: OnScreen<typeof explainView>;
  readonly report: OnScreen<typeof reportView>;
}

/** A pipe has no columns, and a terminal that was never sized has 0. */
export function viewsFor(columns: number | undefined, colour: boolean): Views {
  const width = Math.max(NARROWEST, columns || Number(process.env.COLUMNS) || USUAL_WIDTH);
  const screen = { width, paint: colour ? inColour : plain };
  return {
    check: checkView.bind(null, screen),
    compat: compatView.bind(null, screen),
    doctor: doctorView.bind(null, screen),
    explain: explainView.bind(null, screen),
    report: reportView.bind(null, screen),
  };
}
