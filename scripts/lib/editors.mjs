import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { ROOT, which } from './run.mjs';

export const VSIX = path.join(ROOT, 'rocm-lens.vsix');

/** Where .ci/run installs editors. */
export const CACHE = path.join(process.env.XDG_CACHE_HOME || path.join(os.homedir(), '.cache'), 'rocm-lens');
const CACHED_CODE_SERVER = path.join(CACHE, 'code-server');

export const CODE_SERVER_ADVICE =
  `install it with 'micromamba create -y -p ${CACHED_CODE_SERVER} -c conda-forge code-server', ` +
  'or name its folder in ROCM_LENS_CODE_SERVER';

const QUIET_SETTINGS = {
  'workbench.startupEditor': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'chat.disableAIFeatures': true,
  'extensions.autoCheckUpdates': false,
  'files.autoSave': 'off',
  'git.openRepositoryInParentFolders': 'never',
  'json.schemaDownload.enable': false,
  'npm.fetchOnlinePackageInfo': false,
};

function commandIn(place) {
  if (!fs.existsSync(place)) return undefined;
  const launcher = fs.statSync(place).isDirectory() ? path.join(place, 'bin/code-server') : place;
  if (!fs.existsSync(launcher)) return undefined;
  // conda-forge's launcher takes `node` from PATH, and under Node 20 it loads no extension.
  const prefix = path.resolve(fs.realpathSync(path.dirname(launcher)), '..');
  const ownNode = [path.join(prefix, 'bin/node'), path.join(prefix, 'share/code-server/out/node/entry.js')];
  return ownNode.every((file) => fs.existsSync(file)) ? ownNode : [launcher];
}

/** The words that start code-server: the one in ROCM_LENS_CODE_SERVER, on PATH, or in the cache. */
export function findCodeServer() {
  return [process.env.ROCM_LENS_CODE_SERVER, which('code-server'), CACHED_CODE_SERVER]
    .filter(Boolean)
    .map(commandIn)
    .find(Boolean);
}

/** The folder of code-server's built-in extensions, which holds the stock grammars. */
export function findStockExtensions() {
  const start = findCodeServer()?.at(-1);
  // From bin/code-server in a release, or from out/node/entry.js in a conda-forge or npm install.
  return (start ? ['../..', '../../..'] : [])
    .map((up) => path.join(fs.realpathSync(start), up, 'lib/vscode/extensions'))
    .find((folder) => fs.existsSync(folder));
}

function writeUserSettings(home, settings) {
  fs.mkdirSync(path.join(home, 'data/User'), { recursive: true });
  fs.writeFileSync(path.join(home, 'data/User/settings.json'), JSON.stringify({ ...QUIET_SETTINGS, ...settings }));
}

function listeningUrl(child) {
  return new Promise((resolve, reject) => {
    let output = '';
    const read = (chunk) => {
      output = (output + chunk).slice(-10_000);
      const url = /listening on (http:\/\/127\.0\.0\.1:\d+)/.exec(output)?.[1];
      if (url) resolve(url);
    };
    child.stdout.on('data', read);
    child.stderr.on('data', read);
    child.on('error', reject);
    child.on('exit', () => reject(new Error(`code-server ended before it listened:\n${output}`)));
  });
}

/** Serves the editor on loopback with the .vsix installed. All its state stays in `home`. */
export async function startCodeServer(
  [program, ...entry],
  { home, settings = {}, env = {}, askTrust, password, folder },
) {
  writeUserSettings(home, settings);
  const config = path.join(home, 'config.yaml');
  fs.writeFileSync(config, password ? `auth: password\npassword: "${password}"\n` : 'auth: none\n', { mode: 0o600 });
  const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('VSCODE_')));
  const options = {
    env: { ...inherited, EXTENSIONS_GALLERY: '{}', XDG_DATA_HOME: home, XDG_CONFIG_HOME: home, ...env },
  };
  const args = [
    ...entry,
    ...['--config', config, '--user-data-dir', path.join(home, 'data'), '--extensions-dir', path.join(home, 'ext')],
    ...['--disable-telemetry', '--disable-update-check'],
  ];
  execFileSync(program, [...args, '--install-extension', VSIX, '--force'], { ...options, stdio: 'pipe' });
  const serving = ['--bind-addr', '127.0.0.1:0', '--disable-proxy', ...(askTrust ? [] : ['--disable-workspace-trust'])];
  const child = spawn(program, [...args, ...serving, ...(folder ? [folder] : [])], {
    ...options,
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const url = await listeningUrl(child);
  const ended = once(child, 'exit');
  return {
    url,
    pid: child.pid,
    ended,
    async stop() {
      if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, 'SIGKILL');
      await ended;
    },
  };
}
