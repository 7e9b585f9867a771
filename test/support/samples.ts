import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { LLVM_BIN } from './tools';

const SCRIPT = path.join(import.meta.dirname, 'samples/make.sh');

/** For describeWithTools: what the samples are built with. */
export const SAMPLE_TOOLS = {
  [`${LLVM_BIN}/clang`]: 'clang-22',
  [`${LLVM_BIN}/ld.lld`]: 'lld-22',
  [`${LLVM_BIN}/llvm-readelf`]: 'llvm-22',
  [`${LLVM_BIN}/clang-offload-bundler`]: 'clang-tools-22',
  '/usr/lib/x86_64-linux-gnu/amdgcn/bitcode/asanrtl.bc': 'rocm-device-libs',
  'g++': 'g++',
};

function build(folder) {
  const draft = fs.mkdtempSync(`${folder}-`);
  try {
    execFileSync('bash', [SCRIPT, draft], { stdio: 'pipe' });
    fs.renameSync(draft, folder);
  } catch (error) {
    // Test files run in parallel: the first to finish wins, and nobody sees a half-built folder.
    if (!fs.existsSync(folder)) throw error;
  } finally {
    fs.rmSync(draft, { recursive: true, force: true });
  }
}

let samples;

/** The path of a sample that samples/make.sh builds, or of their folder. They are shared: never write there. */
export function sample(name = '') {
  if (!samples) {
    const compiler = fs.statSync(`${LLVM_BIN}/clang`);
    const key = createHash('sha256').update(fs.readFileSync(SCRIPT)).update(`${compiler.size} ${compiler.mtimeMs}`);
    const name = `rocm-lens-samples-${os.userInfo().uid}-${key.digest('hex').slice(0, 12)}`;
    const folder = path.join(fs.realpathSync(os.tmpdir()), name);
    if (!fs.existsSync(folder)) build(folder);
    samples = folder;
  }
  return path.join(samples, name);
}

/** What LLVM's tools report for each sample, by its name. */
export function expectedSamples() {
  return JSON.parse(fs.readFileSync(sample('expected.json'), 'utf8')).files;
}
