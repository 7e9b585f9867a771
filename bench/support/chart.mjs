// The chart of register pressure on long kernels: how soon it shows, and how smoothly it scrolls.
import path from 'node:path';
import { startEditor } from '../../test/editor/support/session.mjs';
import { compileChartedKernel } from './charted-kernel.mjs';
import { compare, measure, median, printGoal, scratchFolder } from './measure.mjs';

const SIZES = [30_000, 300_000];
const FRAMES = 40;

/** Runs inside the webview. Gives milliseconds, for each step of a movement until it is drawn. */
async function exercise(main, frames) {
  const { ownerDocument: document } = main;
  const { requestAnimationFrame, WheelEvent, PointerEvent } = document.defaultView;
  const frame = () => new Promise((resolve) => requestAnimationFrame(resolve));
  const timeFrames = async (act) => {
    const times = [];
    for (let step = 0; step < frames; step++) {
      await frame();
      const start = performance.now();
      act(step);
      // What is drawn in one frame holds up the next.
      await frame().then(frame);
      times.push(performance.now() - start);
    }
    return times;
  };

  const start = performance.now();
  main.querySelector('[role=gridcell]').click();
  while (!main.querySelector('.chart .line')) await frame();
  await frame();
  const shown = performance.now() - start;

  const chart = main.querySelector('.chart .frame');
  chart.scrollIntoView();
  const { left, top, width, height } = chart.getBoundingClientRect();
  const total = Number(chart.getAttribute('aria-valuemax'));
  const at = (share) => ({ clientX: left + share * width, clientY: top + 60, cancelable: true });
  const wheel = (turn) => chart.dispatchEvent(new WheelEvent('wheel', { ...at(0.5), ...turn }));
  const outlines = new Set();
  const idle = await timeFrames(() => undefined);
  const zoom = await timeFrames(() => wheel({ ctrlKey: true, deltaY: -5 }));
  const scroll = await timeFrames((step) => {
    outlines.add(main.querySelector('.chart .line').getAttribute('d'));
    wheel({ deltaX: step < frames / 2 ? 15 : -17 });
  });
  if (outlines.size < frames / 2) throw new Error('the chart did not scroll');
  const point = await timeFrames((step) => chart.dispatchEvent(new PointerEvent('pointermove', at(step / frames))));

  // The peer is the plain way to draw it: one line, with a point for each instruction of the half that is in sight.
  const svg = chart.querySelector('svg');
  const line = document.createElementNS(svg.namespaceURI, 'polyline');
  line.setAttribute('stroke', 'gray');
  svg.append(line);
  const pointOf = (index, step) =>
    `${(2 * index * width) / total},${Math.abs((((index + 99 * step) / 4) % 200) - 100) * (height / 100)}`;
  const plain = await timeFrames((step) =>
    line.setAttribute('points', Array.from({ length: total / 2 }, (_, index) => pointOf(index, step)).join(' ')),
  );
  return { total, shown, idle, zoom, scroll, point, plain };
}

function report({ total, shown, ...frames }, objdumpMs) {
  const [idle, zoom, scroll, point, plain] = ['idle', 'zoom', 'scroll', 'point', 'plain'].map((key) =>
    median(frames[key]),
  );
  console.log(`The chart of a kernel of ${total.toLocaleString('en-US')} instructions, in code-server and Chromium`);
  for (const [label, milliseconds] of Object.entries({
    'llvm-objdump alone': objdumpMs,
    'from the click to the chart': shown,
    'two frames in which nothing moves (median)': idle,
    'a step of zooming': zoom,
    'a step of scrolling': scroll,
    'a step of moving the pointer': point,
    'the slowest of those three': Math.max(...frames.zoom, ...frames.scroll, ...frames.point),
    'a step of scrolling an SVG line with every point': plain,
  })) {
    console.log(`  ${label.padEnd(54)}${milliseconds.toFixed(0).padStart(6)} ms`);
  }
  console.log(`  the chart shows in ${(shown / objdumpMs).toFixed(1)} times llvm-objdump's time`);
  console.log(`  scrolling takes ${(scroll / plain).toFixed(2)} of the plain line's time`);
  const ratio = Math.max(zoom, scroll, point) / idle;
  printGoal(`a step is drawn within twice the time of two idle frames (${ratio.toFixed(2)})`, ratio <= 2);
}

/** `bin` holds clang, ld.lld and llvm-objdump. */
export async function benchChart(bin) {
  const folder = scratchFolder();
  const objdump = `${bin}/llvm-objdump`;
  const kernels = SIZES.map((size) => {
    const file = path.join(folder, `kernel${size}.hsaco`);
    compileChartedKernel(`${bin}/clang`, file, 'staged', size);
    return { file, ms: compare({ llvm: () => measure([objdump, '--disassemble', file]) }, 3).llvm.seconds * 1000 };
  });
  const editor = await startEditor({ folder, env: { ROCM_PATH: path.dirname(bin) } });
  try {
    for (const { file, ms } of kernels) {
      await editor.openFile(file);
      await editor.webview().getByRole('gridcell', { name: 'staged' }).waitFor();
      report(await editor.webview().locator('main').evaluate(exercise, FRAMES), ms);
      await editor.runCommand('View: Close All Editors');
    }
  } finally {
    await editor.close();
  }
}
