import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { runCli } from '../support/cli';
import { applyEdit, FAULTY, MENDED, MASK_IN_ENV, MASK_IN_RUN, serve, until } from './support/serve';

describe('diagnostics', () => {
  test('cover files that are not open, and agree with `check`', async () => {
    const client = await serve({
      'run.sh': FAULTY,
      'docker/Dockerfile': 'FROM ubuntu\nENV PYTORCH_ROCM_ARCH=gfx1100:xnack+\n',
      'good.sh': MENDED,
    });
    const expected = runCli(['check', '--format', 'json'], { cwd: client.root }).json().diagnostics;
    expect(expected).toHaveLength(2);
    for (const { file, line, column, rule, message } of expected) {
      const start = { line: line - 1, character: column - 1 };
      expect(client.diagnostics(file)).toMatchObject([{ range: { start }, code: rule, message, source: 'rocm-lens' }]);
    }
    expect(client.published.size).toBe(2);
  });

  test('link to a manual page that exists', async () => {
    const client = await serve({ 'run.sh': FAULTY });
    const [{ code, codeDescription }] = client.diagnostics('run.sh');
    expect(fs.readFileSync(fileURLToPath(codeDescription.href), 'utf8')).toContain(code);
  });

  test('follow the text while typing, and the disk again after closing', async () => {
    const client = await serve({ 'run.sh': FAULTY });
    await client.open('run.sh');
    await client.edit('run.sh', MENDED);
    await until(() => client.diagnostics('run.sh')).toEqual([]);
    await client.edit('run.sh', `${FAULTY}if [ "$1`);
    await until(() => client.diagnostics('run.sh')[0]?.range.start).toEqual({ line: 0, character: 32 });
    await client.edit('run.sh', '');
    await until(() => client.diagnostics('run.sh')).toEqual([]);
    await client.close('run.sh');
    await until(() => client.diagnostics('run.sh')).toHaveLength(1);
  });

  test('are rechecked in a file that sources the edited one, with a related location there', async () => {
    const client = await serve({ 'env.sh': '', 'run.sh': MASK_IN_RUN });
    expect(client.diagnostics('run.sh')).toEqual([]);
    await client.open('env.sh');
    await client.edit('env.sh', MASK_IN_ENV);
    await until(() => client.diagnostics('run.sh')).toMatchObject([
      { relatedInformation: [{ location: { uri: client.uri('env.sh'), range: { start: { line: 0 } } } }] },
    ]);
    await client.edit('env.sh', '');
    await until(() => client.diagnostics('run.sh')).toEqual([]);
  });

  test('show once when several scripts source the faulty file', async () => {
    const script = 'source ./env.sh\npython train.py\n';
    const client = await serve({ 'env.sh': FAULTY, 'a.sh': script, 'b.sh': script });
    expect(client.diagnostics('env.sh')).toHaveLength(1);
  });

  test('follow files and folders that are created, changed, moved and deleted', async () => {
    const client = await serve({ 'run.sh': MASK_IN_RUN, 'old/a.sh': FAULTY });
    const at = (name) => path.join(client.root, name);
    fs.writeFileSync(at('env.sh'), MASK_IN_ENV);
    fs.renameSync(at('old'), at('new'));
    await client.watched({ 'env.sh': 'created', old: 'deleted', new: 'created' });
    const counts = () => ['run.sh', 'old/a.sh', 'new/a.sh'].map((file) => client.diagnostics(file).length);
    await until(counts).toEqual([1, 0, 1]);
    fs.rmSync(at('env.sh'));
    fs.writeFileSync(at('new/a.sh'), MENDED);
    await client.watched({ 'env.sh': 'deleted', 'new/a.sh': 'changed' });
    await until(counts).toEqual([0, 0, 0]);
  });

  test('leave out a new file that git ignores, until it is opened', async () => {
    const client = await serve({ '.gitignore': 'vendor/\n', 'vendor/keep': '' });
    for (const name of ['vendor/run.sh', 'run.sh']) fs.writeFileSync(path.join(client.root, name), FAULTY);
    await client.watched({ 'vendor/run.sh': 'created', 'run.sh': 'created' });
    await until(() => client.diagnostics('run.sh')).toHaveLength(1);
    expect(client.diagnostics('vendor/run.sh')).toEqual([]);
    await client.open('vendor/run.sh');
    await until(() => client.diagnostics('vendor/run.sh')).toHaveLength(1);
    await client.close('vendor/run.sh');
    await until(() => client.diagnostics('vendor/run.sh')).toEqual([]);
  });

  test('obey .rocm-lens.json as it changes, and report a broken one', async () => {
    const client = await serve({ 'run.sh': FAULTY });
    const save = (text) => {
      fs.writeFileSync(path.join(client.root, '.rocm-lens.json'), text);
      return client.watched({ '.rocm-lens.json': 'changed' });
    };
    await save(JSON.stringify({ version: 1, rules: { [client.rules('run.sh')[0]]: 'hint' } }));
    await until(() => client.diagnostics('run.sh')).toMatchObject([{ severity: 4 }]);
    await save('{ "version": 1, "rules": 3 }');
    await until(() => client.diagnostics('.rocm-lens.json')).toHaveLength(1);
    await until(() => client.diagnostics('run.sh')).toMatchObject([{ severity: 1 }]);
    await save(JSON.stringify({ version: 1, exclude: ['run.sh'] }));
    await until(() => [...client.published.values()].flat()).toEqual([]);
  });

  test('keep to open files when the setting says so', async () => {
    const client = await serve(
      { 'a.sh': FAULTY, 'b.sh': FAULTY },
      { settings: { diagnostics: { scope: 'openFiles' } } },
    );
    const counts = () => ['a.sh', 'b.sh'].map((file) => client.diagnostics(file).length);
    await client.open('a.sh');
    await until(counts).toEqual([1, 0]);
    await client.configure({ diagnostics: { scope: 'workspace' } });
    await until(counts).toEqual([1, 1]);
    await client.configure({ diagnostics: { scope: 'openFiles' } });
    await until(counts).toEqual([1, 0]);
  });

  test('keep the error when there are more hints than an editor shows', async () => {
    const client = await serve({
      '.rocm-lens.json': JSON.stringify({
        version: 1,
        rules: { 'invalid-target-id': 'hint' },
        machines: [{ profile: 'none' }],
      }),
      'run.sh': 'hipcc --offload-arch=gfx90a:xnack a.hip\n'.repeat(1_100) + FAULTY,
    });
    expect(client.diagnostics('run.sh')).toHaveLength(1_000);
    expect(client.rules('run.sh')).toContain('malformed-gfx-override');
  });

  test('keep a secret out of all that the server sends', async () => {
    const client = await serve({ '.env': 'HF_TOKEN=hf_secret\nHSA_OVERRIDE_GFX_VERSION=10.3\n' });
    expect(client.diagnostics('.env')).toHaveLength(1);
    expect(JSON.stringify([[...client.published], client.log])).not.toContain('hf_secret');
  });
});

describe('places', () => {
  test('several roots, each with its own configuration, as they come and go', async () => {
    const off = JSON.stringify({ version: 1, exclude: ['run.sh'] });
    const files = { 'a/run.sh': FAULTY, 'b/run.sh': FAULTY, 'b/.rocm-lens.json': off, 'c/run.sh': FAULTY };
    const client = await serve(files, { folders: ['a', 'b'] });
    const counts = () => ['a', 'b', 'c'].map((root) => client.diagnostics(`${root}/run.sh`).length);
    expect(counts()).toEqual([1, 0, 0]);
    const event = { added: [{ name: 'c', uri: client.uri('c') }], removed: [{ name: 'a', uri: client.uri('a') }] };
    await client.connection.sendNotification('workspace/didChangeWorkspaceFolders', { event });
    await until(counts).toEqual([0, 0, 1]);
  });

  test('a file outside every root, while it is open', async () => {
    const client = await serve({ 'env.sh': MASK_IN_ENV, 'run.sh': MASK_IN_RUN }, { folders: [] });
    await client.open('run.sh');
    await until(() => client.diagnostics('run.sh')).toHaveLength(1);
    await client.close('run.sh');
    await until(() => client.diagnostics('run.sh')).toEqual([]);
  });

  test.each([
    ['shellscript', FAULTY],
    ['dockerfile', 'FROM ubuntu\nENV HSA_OVERRIDE_GFX_VERSION=gfx1030\n'],
    ['dotenv', 'HSA_OVERRIDE_GFX_VERSION=gfx1030\n'],
    ['python', 'import os\nos.environ["HSA_OVERRIDE_GFX_VERSION"] = "gfx1030"\nimport torch\n'],
  ])('an untitled %s file', async (language, text) => {
    const client = await serve({});
    await client.open('untitled:Untitled-1', text, language);
    await until(() => client.diagnostics('untitled:Untitled-1')).toHaveLength(1);
    await client.close('untitled:Untitled-1');
    await until(() => client.diagnostics('untitled:Untitled-1')).toEqual([]);
  });

  test('spaces, signs and non-ASCII letters in paths; astral letters, a BOM and CRLF in text', async () => {
    const file = 'mein Büro #1/训练 100%.sh';
    const client = await serve({ [file]: `\uFEFF# 🚀\r\nA=🚀; ${FAULTY.replace('\n', '\r\n')}` });
    expect(client.diagnostics(file)).toMatchObject([
      { range: { start: { line: 1, character: 38 }, end: { line: 1, character: 45 } } },
    ]);
    await client.open(file, MENDED);
    await until(() => client.diagnostics(file)).toEqual([]);
  });
});

describe('code actions', () => {
  async function actionsOn(file, text) {
    const client = await serve({ [file]: text });
    await client.open(file);
    const diagnostics = client.diagnostics(file);
    const actions = await client.ask('codeAction', file, { range: diagnostics[0].range, context: { diagnostics } });
    const apply = (action) => applyEdit(text, action.edit.changes[client.uri(file)]);
    return { client, actions, apply };
  }

  test('the quick fix comes first', async () => {
    const { actions, apply } = await actionsOn('run.sh', FAULTY);
    expect(actions[0]).toMatchObject({ kind: 'quickfix', isPreferred: true });
    expect(apply(actions[0])).toBe(MENDED);
  });

  test.each([
    ['run.sh', `if true; then\r\n  ${FAULTY.trim()}\r\nfi\r\n`],
    ['run.sh', 'env A=1 \\\n  HSA_OVERRIDE_GFX_VERSION=gfx1030 \\\n  python train.py\n'],
    ['Dockerfile', 'FROM ubuntu\nENV A=1 \\\n    HSA_OVERRIDE_GFX_VERSION=gfx1030\n'],
    [
      'compose.yaml',
      'services:\n  a:\n    image: a\n    privileged: true\n    environment:\n      HSA_OVERRIDE_GFX_VERSION: gfx1030\n',
    ],
    [
      '.devcontainer/devcontainer.json',
      '{\n  "runArgs": ["--privileged"],\n  "containerEnv": { "HSA_OVERRIDE_GFX_VERSION": "gfx1030" }\n}\n',
    ],
    ['build.bat', 'set PYTORCH_ROCM_ARCH=gfx1100:xnack+\r\npip install .\r\n'],
  ])('suppressing silences the finding in %s, and keeps the line ends', async (file, text) => {
    const { client, actions, apply } = await actionsOn(file, text);
    const edited = apply(actions.find(({ title }) => title.startsWith('Suppress')));
    expect(edited).not.toMatch(text.includes('\r') ? /(?<!\r)\n/ : /\r|\\\n\s*#/);
    await client.edit(file, edited);
    await until(() => client.diagnostics(file)).toEqual([]);
  });

  test('fix-all applies the safe fixes of the whole file, as `check --fix` does', async () => {
    const text = `${FAULTY}hipcc --offload-arch=gfx1100:xnack+,gfx90a:xnack a.hip\n`;
    const { client, apply } = await actionsOn('run.sh', text);
    const { range } = client.diagnostics('run.sh')[0];
    const [action] = await client.ask('codeAction', 'run.sh', {
      range,
      context: { diagnostics: [], only: ['source.fixAll'] },
    });
    runCli(['check', '--fix'], { cwd: client.root });
    expect(apply(action)).toContain(MENDED);
    expect(apply(action)).toBe(fs.readFileSync(path.join(client.root, 'run.sh'), 'utf8'));
  });

  test('a clean line has none', async () => {
    const { client } = await actionsOn('run.sh', `${FAULTY}echo done\n`);
    const range = { start: { line: 1, character: 1 }, end: { line: 1, character: 1 } };
    expect(await client.ask('codeAction', 'run.sh', { range, context: { diagnostics: [] } })).toEqual([]);
  });
});
