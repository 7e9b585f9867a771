// The language server and `check` against ShellCheck. Usage: node bench/diagnostics.mjs [CHECKOUT]
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { LspClient } from '../test/server/support/client.mjs';
import { longScript } from '../test/server/support/long-script.mjs';
import { CLI, measure, median, printGoal, requireTools, scratchFolder } from './support/measure.mjs';

const LINES = 2_000;
const checkout = process.argv[2];
const folder = scratchFolder();

const quantile = (times, share) => times.toSorted((a, b) => a - b)[Math.ceil(times.length * share) - 1];

function row(what, figure, limit, unit) {
  console.log(`${what.padEnd(58)}${figure.toFixed(unit === 'x' ? 3 : 1).padStart(10)} ${unit}`);
  if (limit !== undefined) printGoal(`at most ${limit} ${unit}`, figure <= limit);
}

/** The median time of a program that exits with 0, or with 1 for findings. */
function timeProgram(program, args, cwd) {
  const once = () => measure([program, ...args], { cwd, exitCodes: [0, 1] }).seconds * 1000;
  return median(Array.from({ length: 5 }, once));
}

/** Breaks and mends a line in the middle of the script in turn, and waits each time for the changed diagnostics. */
async function timeEdits(lines, edits) {
  const { text, slot } = longScript(lines);
  const client = await LspClient.start(folder, { folders: [] });
  const opened = client.next('textDocument/publishDiagnostics');
  await client.open('long.sh', text);
  await opened;
  const times = [];
  const resident = [];
  for (let edit = 0; edit < edits; edit++) {
    const isFaulty = edit % 2 === 0;
    const published = client.next('textDocument/publishDiagnostics', ({ version }) => version === edit + 2);
    const start = performance.now();
    await client.edit('long.sh', isFaulty ? 'gfx103' : '10.3.0', slot);
    const { diagnostics } = await published;
    times.push(performance.now() - start);
    if ((edit + 1) % (edits / 2) === 0) resident.push(client.memory().now);
    if (diagnostics.some(({ range }) => range.start.line === slot.start.line) !== isFaulty) {
      throw new Error('the diagnostics do not follow the edit');
    }
  }
  const { peak } = client.memory();
  await client.stop();
  return { median: quantile(times, 0.5), p95: quantile(times, 0.95), peak, resident };
}

async function benchEdits() {
  const small = await timeEdits(LINES, 300);
  const large = await timeEdits(LINES * 10, 20);
  fs.writeFileSync(path.join(folder, 'long.sh'), longScript(LINES).text);
  const shellcheck = timeProgram('shellcheck', ['long.sh'], folder);
  row('Edit to diagnostics, 2,000 lines, median', small.median, undefined, 'ms');
  row('Edit to diagnostics, 2,000 lines, p95', small.p95, 50, 'ms');
  row('ShellCheck on that file', shellcheck, undefined, 'ms');
  row('  p95 / ShellCheck', small.p95 / shellcheck, 0.1, 'x');
  row('Edit to diagnostics, 20,000 lines, median', large.median, undefined, 'ms');
  row('  20,000 lines / 2,000 lines', large.median / small.median, 12, 'x');
  row("Server's peak memory, 2,000 lines", small.peak, 200, 'MB');
  row("Server's peak memory, 20,000 lines", large.peak, 200, 'MB');
  const { resident } = await timeEdits(100, 10_000);
  row("Server's memory after 5,000 edits, 100 lines", resident[0], 200, 'MB');
  row("Server's memory after 10,000 edits", resident[1], 200, 'MB');
}

async function benchCheckout() {
  const scripts = execFileSync('git', ['ls-files', '-z', '*.sh'], { cwd: checkout, encoding: 'utf8' })
    .split('\0')
    .slice(0, -1);
  const check = timeProgram(process.execPath, [CLI, 'check'], checkout);
  const shellcheck = timeProgram('shellcheck', ['--', ...scripts], checkout);
  row('Cold `check` of the checkout', check, undefined, 'ms');
  row(`ShellCheck on its ${scripts.length} shell files`, shellcheck, undefined, 'ms');
  row('  check / ShellCheck', check / shellcheck, 1, 'x');
  const client = await LspClient.start(path.resolve(checkout));
  row("Server's peak memory on the checkout", client.memory().peak, 200, 'MB');
  await client.stop();
}

requireTools('diagnostics', { '/usr/bin/shellcheck': 'shellcheck' });
await benchEdits();
if (checkout) await benchCheckout();
else console.log('To time a cold `check` too, give the path of a git checkout: npm run bench -- PATH');
