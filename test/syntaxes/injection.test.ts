import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import oniguruma from 'vscode-oniguruma';
import textmate from 'vscode-textmate';
import { expect, test } from 'vitest';
import manifest from '../../package.json';
import { CODE_SERVER_ADVICE, findStockExtensions } from '../../scripts/lib/editors.mjs';
import { readJson } from '../../scripts/lib/run.mjs';
import { PROCESSORS } from '../../src/core';
import { describeUnlessMissing } from '../support/tools';

const injection = manifest.contributes.grammars.find(({ injectTo }) => injectTo);
const stock = findStockExtensions();
await oniguruma.loadWASM(fs.readFileSync(createRequire(import.meta.url).resolve('vscode-oniguruma/release/onig.wasm')));

function grammarFiles() {
  const files = new Map([[injection.scopeName, injection.path]]);
  for (const file of fs.readdirSync(stock).map((name) => path.join(stock, name, 'package.json'))) {
    const grammars = fs.existsSync(file) ? (readJson(file).contributes?.grammars ?? []) : [];
    for (const grammar of grammars) files.set(grammar.scopeName, path.join(file, '..', grammar.path));
  }
  return files;
}

/** The scopes of each character, under the editor's own grammar for the language. */
async function scopesOf(language, text, injected = true) {
  const files = grammarFiles();
  const grammar = await new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async (scope) => (files.has(scope) ? readJson(files.get(scope)) : null),
    getInjections: (scope) => (injected && injection.injectTo.includes(scope) ? [injection.scopeName] : []),
  }).loadGrammar(language);
  let state = null;
  return text.split('\n').flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    const at = (index) => tokens.find(({ endIndex }) => index < endIndex)?.scopes ?? [];
    return [...Array.from(line, (_, index) => at(index)), []];
  });
}

const isOurs = (scopes = []) => scopes.some((scope) => scope.endsWith('.rocm'));

/** The text with «» around what the injection highlights. */
async function marked(language, text) {
  const ours = (await scopesOf(language, text)).map(isOurs);
  return [...text]
    .map((c, i) => (ours[i] && !ours[i - 1] ? '«' : '') + c + (ours[i] && !ours[i + 1] ? '»' : ''))
    .join('');
}

const SAMPLES = [
  ['source.shell', 'hipcc --offload-arch=«gfx90a:xnack+» -o a «gfx942» "«gfx1100»;«gfx11-generic»" # gfx908\nls -l'],
  ['source.shell', 'export ROCM_PATH=/opt/rocm\necho "set «HSA_XNACK» first" gfx94X-dcgpu gfx942-8gpu out/gfx942'],
  ['source.dockerfile', 'ENV «PYTORCH_ROCM_ARCH»="«gfx90a»;«gfx942»" \\\n  «GPU_TARGETS»=«gfx1030»\nRUN make'],
  ['source.dotenv', 'A="«gfx90a»"\nB=1'],
  ['source.yaml', '«ROCM_PATH»: /opt\nb: [«gfx90a», "«gfx942»"]\nc:\n  - «HSA_XNACK»=1\nd: «gfx90a:xnack+»\ne: 1'],
  ['source.makefile', 'ARCH ?= «gfx90a»\nall:\n\thipcc --offload-arch=«gfx942» a.hip'],
  ['source.json', '{ "«HIP_VISIBLE_DEVICES»": "0", "arch": "«gfx942:sramecc+:xnack-»", "n": 1 }'],
  ['source.python', 'os.environ["«HSA_XNACK»"] = "1"\nprint("«gfx90a»", 2)'],
  ['source.julia', 'arch = "«gfx90a»"\nx = 1'],
  ['source.cpp', 'const char *arch = "«gfx90a»";\nint x = 1;'],
  ['source.powershell', '$arch = "«gfx1100»"\nWrite-Host 1'],
  ['source.batchfile', 'set ARCH=«gfx1100»\necho done'],
];

describeUnlessMissing('the injection grammar', stock ? undefined : `code-server: ${CODE_SERVER_ADVICE}`, () => {
  test.each(SAMPLES)('%s: highlights ROCm names, and leaves the rest as it was', async (language, expected) => {
    const text = expected.replace(/[«»]/g, '');
    expect(await marked(language, text)).toBe(expected);
    const [before, after] = [await scopesOf(language, text, false), await scopesOf(language, text)];
    const untouched = (_, index) => !isOurs(after[index]);
    expect(after.filter(untouched)).toEqual(before.filter(untouched));
  });

  test('knows every processor of the table', async () => {
    const names = PROCESSORS.map(({ name }) => name);
    expect(await marked('source.json', `"${names.join(';')}"`)).toBe(`"«${names.join('»;«')}»"`);
  });

  test('tells a feature from its processor', async () => {
    const scopes = await scopesOf('source.json', '"gfx90a:xnack+"');
    expect([scopes[1].at(-1), scopes[9].at(-1)]).toEqual(['support.type.processor.rocm', 'support.type.feature.rocm']);
  });
});
