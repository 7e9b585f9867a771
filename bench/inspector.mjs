// The inspector in the real editor: the chart of long kernels, and then librocsparse, beside the time that LLVM takes to
// list the same file's targets.
import fs from 'node:fs';
import path from 'node:path';
import { missingForEditor, startEditor } from '../test/editor/support/session.mjs';
import { benchChart } from './support/chart.mjs';
import { compare, measure, printGoal, requireTools, scratchFolder, skip } from './support/measure.mjs';

const LIBRARY = '/usr/lib/x86_64-linux-gnu/librocsparse.so.0.1';
const LLVM_BIN = '/usr/lib/llvm-22/bin';
const READOBJ = `${LLVM_BIN}/llvm-readobj`;
const SCROLL_JUMPS = 40;
/** About what a person takes to read the first page and choose a file. */
const READING_MS = 2000;

requireTools('inspector', {
  [LIBRARY]: 'librocsparse0',
  [READOBJ]: 'llvm-22',
  [`${LLVM_BIN}/clang`]: 'clang-22',
  [`${LLVM_BIN}/ld.lld`]: 'lld-22',
});
if (missingForEditor()) skip('inspector', missingForEditor());

await benchChart(LLVM_BIN);

/** Runs inside the webview, so that no time of the driver's is counted. Gives milliseconds. */
async function exercise(main, jumps) {
  const frame = () => new Promise((resolve) => main.ownerDocument.defaultView.requestAnimationFrame(resolve));
  const find = (selector, text) => [...main.querySelectorAll(selector)].find((e) => e.textContent.includes(text));
  const firstRow = () => main.querySelector('[aria-rowindex="2"]')?.textContent;
  const count = () => main.querySelector('.count')?.textContent;
  const gaps = [];
  const time = async (act, isDone) => {
    const start = performance.now();
    act();
    do {
      const before = performance.now();
      await frame();
      gaps.push(performance.now() - before);
    } while (!isDone());
    return performance.now() - start;
  };
  const untilChanged = (act, read) =>
    time(
      act,
      (
        (old) => () =>
          read() !== old
      )(read()),
    );

  const targets = await time(
    () => find('[role=row]', 'librocsparse').click(),
    () => find('.targets', 'gfx1030'),
  );
  const kernels =
    targets +
    (await time(
      () => undefined,
      () => count() === '88,137 kernels' && firstRow(),
    ));
  const grid = main.querySelector('[role=grid]');
  const scrolls = [];
  for (let jump = 1; jump <= jumps; jump++) {
    const share = ((jump * 17) % (jumps + 1)) / (jumps + 1);
    const row = () => main.querySelector(`[aria-rowindex="${Math.round(share * 88_137) + 5}"][aria-busy=false]`);
    scrolls.push(await time(() => (grid.scrollTop = share * grid.scrollHeight), row));
  }
  await time(() => (grid.scrollTop = 0), firstRow);
  const sort = await untilChanged(() => find('[role=columnheader] button', 'VGPRs').click(), firstRow);
  const search = main.querySelector('input');
  const type = (text) => () => Object.assign(search, { value: text }).dispatchEvent(new Event('input'));
  const firstSearch = await untilChanged(type('bsr'), count);
  const nextSearch = await untilChanged(type('bsr float'), count);
  const filter = await untilChanged(() => find('button', 'Spills').click(), count);
  const scroll = scrolls.sort((a, b) => a - b)[jumps >> 1];
  return { targets, kernels, scroll, sort, firstSearch, nextSearch, filter, stall: Math.max(...gaps) };
}

const folder = scratchFolder();
fs.symlinkSync(LIBRARY, path.join(folder, 'librocsparse.so'));
const { llvm } = compare({ llvm: () => measure([READOBJ, '--offloading', LIBRARY]) }, 3);

const editor = await startEditor({ folder });
try {
  await editor.runCommand('ROCm Lens: Show Code Objects');
  await editor.webview().getByText('librocsparse.so').first().waitFor();
  await editor.page.waitForTimeout(READING_MS);
  const times = await editor.webview().locator('main').evaluate(exercise, SCROLL_JUMPS);
  console.log('The inspector on librocsparse (88,137 kernels), in code-server and Chromium');
  for (const [label, milliseconds] of Object.entries({
    'llvm-readobj --offloading, for the targets alone': llvm.seconds * 1000,
    'from the click to the targets': times.targets,
    'from the click to the table of all kernels': times.kernels,
    'a jump of the scroll bar, until rows show (median)': times.scroll,
    'sorting by VGPRs': times.sort,
    'the first search, with the pause for typing': times.firstSearch,
    'a later search, with the pause for typing': times.nextSearch,
    'the Spills filter': times.filter,
    'the longest wait for a frame': times.stall,
  })) {
    console.log(`  ${label.padEnd(54)}${milliseconds.toFixed(0).padStart(6)} ms`);
  }
  console.log(`  the targets take ${(times.targets / 1000 / llvm.seconds).toFixed(2)} of llvm-readobj's time`);
  printGoal('the targets show within a second', times.targets < 1000);
} finally {
  await editor.close();
}
