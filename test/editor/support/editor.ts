import fs from 'node:fs';
import path from 'node:path';
import { ROOT } from '../../../scripts/lib/run.mjs';
import { scratchFolder } from '../../support/scratch';
import { describeUnlessMissing } from '../../support/tools';
import { missingForEditor } from './session.mjs';

export { startEditor } from './session.mjs';

export function describeInEditor(title, body) {
  return describeUnlessMissing(title, missingForEditor(), body);
}

export function copyOfExamples() {
  const folder = path.join(scratchFolder(), 'examples');
  fs.cpSync(path.join(ROOT, 'examples'), folder, { recursive: true });
  return folder;
}
