// Writes the rule pages, the reference tables, the grammar and the settings' JSON schema.
import { build } from 'esbuild';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { ROOT } from './lib/run.mjs';

const outfile = path.join(ROOT, '.cache/generated-files.cjs');
await build({
  entryPoints: [path.join(ROOT, 'scripts/lib/generated-files.mjs')],
  outfile,
  bundle: true,
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  loader: { '.wasm': 'binary' },
});
const files = createRequire(import.meta.url)(outfile).generatedFiles();

for (const folder of ['docs/rules', 'docs/reference']) {
  fs.rmSync(path.join(ROOT, folder), { recursive: true, force: true });
  fs.mkdirSync(path.join(ROOT, folder));
}
for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(ROOT, name), text);
