// Installs the dependencies, unless node_modules already holds the versions that package.json pins.
import fs from 'node:fs';
import path from 'node:path';
import { readJson, ROOT, runOrExit, which } from './lib/run.mjs';

function isInstalled([name, version]) {
  const manifest = path.join(ROOT, 'node_modules', name, 'package.json');
  return fs.existsSync(manifest) && readJson(manifest).version === version;
}

const { devDependencies } = readJson(path.join(ROOT, 'package.json'));
if (!Object.entries(devDependencies).every(isInstalled)) {
  // `npm install --global` of a git URL runs this script, and passes its own mode and prefix on.
  const here = ['--global=false', '--location=project', `--prefix=${ROOT}`];
  runOrExit(which('npm') ?? 'npm', ['ci', ...here, '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund']);
}
