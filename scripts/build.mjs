import { build } from 'esbuild';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { ROOT } from './lib/run.mjs';
import { licenceNotices } from './lib/notices.mjs';

const outdir = path.resolve(ROOT, process.env.ROCM_LENS_DIST ?? 'dist');

const shared = {
  absWorkingDir: ROOT,
  bundle: true,
  minify: true,
  legalComments: 'none', // The licences are written whole to THIRD-PARTY-NOTICES.txt.
  metafile: true,
  outdir,
  logLevel: 'warning',
};

/** Gives a .wasm import as bytes, from one copy beside the bundles: inlined, it would slow the start of each. */
const wasmBesideBundle = {
  name: 'wasm-beside-bundle',
  setup(build) {
    build.onLoad({ filter: /\.wasm$/ }, ({ path: file }) => {
      const name = `${path.basename(path.dirname(file))}.wasm`;
      fs.cpSync(file, path.join(outdir, name));
      return { contents: `export default /* @__PURE__ */ require('node:fs').readFileSync(__dirname + '/${name}');` };
    });
  },
};

const forNode = {
  ...shared,
  platform: 'node',
  format: 'cjs',
  target: 'node20',
  // jsonc-parser's CommonJS build loads its parts in a way that a bundler cannot follow.
  mainFields: ['module', 'main'],
  external: ['vscode'],
  plugins: [wasmBesideBundle],
};

const forBrowser = { ...shared, platform: 'browser', format: 'iife', target: 'es2022' };

const BUNDLES = [
  ['cli', 'src/cli/launcher.cjs', { ...forNode, bundle: false, external: [] }],
  // The launcher runs it as a script, which has no `import()`.
  ['cli-main', 'src/cli/main.ts', { ...forNode, supported: { 'dynamic-import': false } }],
  ['cli-inspect', 'src/cli/inspect/main.ts', forNode],
  ['cli-analyze', 'src/cli/inspect/analyze-main.ts', forNode],
  ['cli-terminal', 'src/cli/terminal/index.ts', forNode],
  // The language client is two thirds of the extension's code, and is required only when the server starts.
  [
    'extension',
    'src/extension/main.ts',
    { ...forNode, external: ['vscode', './client'], supported: { 'dynamic-import': false } },
  ],
  ['client', 'src/extension/client.ts', forNode],
  ['server', 'src/server/main.ts', forNode],
  ['server-worker', 'src/server/worker.ts', forNode],
  ['scout', 'src/extension/detection/scout.ts', forNode],
  ['inspector-worker', 'src/extension/inspector/worker/main.ts', forNode],
  ['webview', 'src/webview/main.tsx', forBrowser],
];

/** Checks the examples and the cases once, and saves what V8 has compiled by then. */
function cacheCompiledCode() {
  const cache = path.join(outdir, `compiled/${process.platform}-${process.arch}-${process.version}`);
  fs.mkdirSync(path.dirname(cache));
  const save = `process.on('exit', () => fs.writeFileSync(${JSON.stringify(cache)}, script.createCachedData()))`;
  const argv = JSON.stringify(['node', 'cli', 'check', path.join(ROOT, 'examples'), path.join(ROOT, 'test/cases')]);
  const code = `process.execArgv = []; process.argv = ${argv}; const script = require('./cli.js'); ${save}`;
  // They hold faults, so the status says nothing.
  const { stderr } = spawnSync(process.execPath, ['--input-type=commonjs', '--eval', code], { cwd: outdir });
  if (!fs.existsSync(cache)) throw new Error(`The command line did not run: ${stderr}`);
}

try {
  fs.rmSync(path.join(outdir, 'compiled'), { recursive: true, force: true });
  const results = await Promise.all(
    BUNDLES.map(([name, entry, options]) => build({ ...options, entryPoints: { [name]: entry } })),
  );
  const inputs = results.flatMap(({ metafile }) =>
    Object.values(metafile.outputs).flatMap((output) => Object.keys(output.inputs)),
  );
  fs.writeFileSync(path.join(outdir, 'THIRD-PARTY-NOTICES.txt'), licenceNotices(inputs));
  cacheCompiledCode();
} catch (error) {
  if (!error.errors) throw error; // esbuild has printed its own errors.
  process.exitCode = 1;
}
