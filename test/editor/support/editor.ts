import { CODE_SERVER_ADVICE, findCodeServer } from '../../../scripts/lib/editors.mjs';
import { describeUnlessMissing } from '../../support/tools';
import { findChromium } from './session.mjs';

export { startEditor } from './session.mjs';

/** What to install before code-server can be driven; undefined when nothing is missing. */
export function missingForEditor() {
  if (!findCodeServer()) return `code-server: ${CODE_SERVER_ADVICE}`;
  return findChromium() ? undefined : "'apt-get install chromium'";
}

export function describeInEditor(title, body) {
  return describeUnlessMissing(title, missingForEditor(), body);
}
