import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { ROOT } from '../../scripts/lib/run.mjs';
import { scratchFolder } from '../support/scratch';

const NOT_IN_A_CLONE = /^(?:\.git|\.cache|\.vscode-test|node_modules|dist|test|.*\.vsix|.*\.tgz)$/;

/** The environment of a user's shell: without what `npm test` adds, and with packages taken from npm's cache. */
const userEnv = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^npm_|^ROCM_LENS_|^GIT_/.test(name))),
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
};

export function attempt(program, args, { env, ...options }) {
  const { status, stdout, stderr } = spawnSync(program, args, {
    encoding: 'utf8',
    env: { ...userEnv, ...env },
    ...options,
  });
  return { status, stdout, output: stdout + stderr };
}

export function succeed(program, args, options) {
  const { status, stdout, output } = attempt(program, args, options);
  if (status !== 0) throw new Error(`${program} ${args.join(' ')} ended with ${status}:\n${output}`);
  return stdout;
}

export function commitAll(folder) {
  const git = (...args) => execFileSync('git', args, { cwd: folder, env: userEnv, encoding: 'utf8', stdio: 'pipe' });
  git('init');
  git('add', '--all');
  git('-c', 'user.name=test', '-c', 'user.email=test@example.invalid', 'commit', '--no-gpg-sign', '-m', 'Snapshot');
  return git('rev-parse', 'HEAD').trim();
}

/** The sources as a fresh clone has them. Sharing node_modules spares an install where that is not the subject. */
export function copyOfSources({ shareModules = false } = {}) {
  const folder = scratchFolder();
  for (const name of fs.readdirSync(ROOT).filter((name) => !NOT_IN_A_CLONE.test(name))) {
    fs.cpSync(path.join(ROOT, name), path.join(folder, name), { recursive: true });
  }
  if (shareModules) fs.symlinkSync(path.join(ROOT, 'node_modules'), path.join(folder, 'node_modules'));
  return folder;
}

/** The first fenced block of a language under a heading of docs/integrations.md. */
export function documented(heading, language) {
  const page = fs.readFileSync(path.join(ROOT, 'docs/integrations.md'), 'utf8');
  return page.split(`# ${heading}\n`)[1].split(`\`\`\`${language}\n`)[1].split('```')[0];
}
