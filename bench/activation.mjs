// What activation costs, as the editor itself measures it, beside its built-in Git extension. Run `npm run package` first.
import fs from 'node:fs';
import path from 'node:path';
import { ROOT } from '../scripts/lib/run.mjs';
import { missingForEditor, startEditor } from '../test/editor/support/session.mjs';
import { median, scratchFolder, skip } from './support/measure.mjs';

const RUNS = 7;

async function activationMs(editor, name) {
  const title = editor.page.locator('.name').getByText(name, { exact: true });
  const time = editor.page
    .locator('.runtime-extensions-editor .extension')
    .filter({ has: title })
    .locator('.activation-time');
  return Number(/(\d+)ms/.exec(await time.filter({ hasText: /\dms/ }).innerText())[1]);
}

async function activate(folder, outcome) {
  const editor = await startEditor({ folder, viewport: { width: 1280, height: 1600 } });
  try {
    const log = await editor.logOnceItHas(outcome);
    const timeOf = (line) => Date.parse(line.slice(0, 23));
    const settled = timeOf(log.find((line) => outcome.test(line))) - timeOf(log[0]);
    await editor.runCommand('Developer: Show Running Extensions');
    return { ours: await activationMs(editor, 'ROCm Lens'), git: await activationMs(editor, 'Git'), settled };
  } finally {
    await editor.close();
  }
}

async function report(title, folder, outcome, outcomeName) {
  const runs = [];
  while (runs.length < RUNS) runs.push(await activate(folder, outcome));
  const [ours, git, settled] = ['ours', 'git', 'settled'].map((key) => median(runs.map((run) => run[key])));
  console.log(
    `${title}: activation ${ours} ms, Git ${git} ms (${(ours / git).toFixed(2)}x); ${outcomeName} ${settled} ms later`,
  );
}

if (missingForEditor()) skip('activation', missingForEditor());
const plain = scratchFolder();
for (let n = 0; n < 1_000; n++) fs.writeFileSync(path.join(plain, `task${n}.sh`), `echo ${n}\n`);
await report('1,000 scripts without ROCm', plain, /No file of the workspace/, 'search ends');
await report('examples/', path.join(ROOT, 'examples'), /Checked /, 'all files checked');
