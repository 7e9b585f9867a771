import { build } from 'esbuild';
import process from 'node:process';

const outdir = process.env.ROCM_LENS_DIST ?? 'dist';

const nodeBundle = {
  bundle: true,
  platform: 'node',
  format: 'cjs',
  target: 'node20',
  // jsonc-parser's CommonJS build loads its parts in a way that a bundler cannot follow.
  mainFields: ['module', 'main'],
  external: ['vscode'],
  minify: true,
  outdir,
  logLevel: 'warning',
};

await Promise.all([
  build({ ...nodeBundle, entryPoints: { cli: 'src/cli/main.ts' }, banner: { js: '#!/usr/bin/env node' } }),
]);
