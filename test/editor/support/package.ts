import { execFileSync } from 'node:child_process';

/** The editor tests install what ships, so it is built and packed once before them. */
export default function packageExtension() {
  for (const script of ['scripts/build.mjs', 'scripts/package.mjs']) {
    execFileSync(process.execPath, [script], { stdio: ['ignore', 'ignore', 'inherit'] });
  }
}
