// Prints the last line of .ci/run. A failed lint or type check counts as one failure, as does a crashed test run.
import fs from 'node:fs';
import { readJson } from '../scripts/lib/run.mjs';

const [report, testStatus, failedSteps] = process.argv.slice(2);
const { numPassedTests = 0, numFailedTests = 0 } = fs.existsSync(report) ? readJson(report) : {};
const failed = Math.max(numFailedTests, testStatus === '0' ? 0 : 1) + Number(failedSteps);
console.log(`${numPassedTests} passed, ${failed} failed`);
process.exitCode = failed === 0 && numPassedTests > 0 ? 0 : 1;
