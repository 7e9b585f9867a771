// Runs each benchmark in this folder in a process of its own. Arguments go to all of them.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { ROOT, run } from '../scripts/lib/run.mjs';

const benchmarks = fs
  .readdirSync(path.join(ROOT, 'bench'))
  .filter((name) => name.endsWith('.mjs') && name !== 'run.mjs');

console.log(`Node ${process.version}, ${os.availableParallelism()} cores of ${os.cpus()[0]?.model}`);
const failed = benchmarks.filter((name) => {
  console.log(`\n== bench/${name}`);
  return run(process.execPath, [`bench/${name}`, ...process.argv.slice(2)]) !== 0;
});
if (failed.length > 0) {
  console.error(`\nFailed: ${failed.join(', ')}`);
  process.exitCode = 1;
}
