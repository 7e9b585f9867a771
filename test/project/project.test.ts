import fs from 'node:fs';
import path from 'node:path';
import Ajv from 'ajv';
import { describe, expect, test } from 'vitest';
import { applyEdits, captureProfile } from '../../src/core';
import { check, checkFolder, projectOf, rocmMachine } from '../support/check';
import { scratchFolder } from '../support/scratch';

const FAULT = 'export HSA_XNACK=yes';
const found = (result) => result.diagnostics.map(({ file, line, severity }) => `${file}:${line} ${severity}`);
const settings = (more) => JSON.stringify({ version: 1, ...more });

describe('suppression', () => {
  test.each([
    ['a.sh', `${FAULT} # rocm-lens: disable=invalid-variable-value`],
    ['a.sh', `# rocm-lens: disable=removed-flag, invalid-variable-value\nexport A=1 \\\n  HSA_XNACK=yes`],
    ['a.sh', `${FAULT}\n# rocm-lens: disable-file`],
    ['CMakeLists.txt', '# rocm-lens: disable=invalid-target-id\nset(GPU_TARGETS\n  gfx1100:xnack+)'],
    ['a.bat', 'rem rocm-lens: disable\nset HIP_VISIBLE_DEVICES=all'],
  ])('%s: %s', (file, text) => {
    expect(found(check({ [file]: text }))).toEqual([]);
    expect(found(check({ [file]: text.replace('rocm-lens:', 'note:') }))).toHaveLength(1);
  });

  test('holds for its own rule and statement only', () => {
    expect(found(check({ 'a.sh': `# rocm-lens: disable=removed-flag\n${FAULT}\na` }))).toEqual(['a.sh:2 warning']);
    expect(found(check({ 'a.sh': `# rocm-lens: disable\ntrue\n${FAULT}` }))).toEqual(['a.sh:3 warning']);
  });

  test('the offered comment works, above a continued command', () => {
    const text = 'hipcc \\\r\n  --offload-arch=gfx1100:xnack+ a.hip\r\n';
    const { root, findings } = check({ 'a.sh': text });
    const suppressed = applyEdits(text, projectOf(root).suppressionFix(findings[0]).edits).text;
    expect(suppressed).toBe(`# rocm-lens: disable=invalid-target-id\r\n${text}`);
    expect(found(check({ 'a.sh': suppressed }))).toEqual([]);
  });
});

describe('.rocm-lens.json', () => {
  const machine = rocmMachine('6.4.1', ['gfx1100']);
  const full = {
    rules: { 'invalid-variable-value': 'error' },
    exclude: ['vendor'],
    machines: [{ files: ['jobs/**'], profile: 'cluster.json' }],
  };

  test('sets levels, excludes files and binds machines', () => {
    const mask = 'export HIP_VISIBLE_DEVICES=3';
    const files = {
      '.rocm-lens.json': settings(full),
      'cluster.json': JSON.stringify(captureProfile(machine)),
      'a.sh': `${FAULT}\n${mask}`,
      'vendor/x/a.sh': FAULT,
      'jobs/a.sh': mask,
    };
    expect(found(check(files))).toEqual(['a.sh:1 error', 'jobs/a.sh:1 error']);
    expect(
      found(
        check({
          ...files,
          'jobs/a.sh': `# rocm-lens: machine=none\n${mask}`,
          'a.sh': `# rocm-lens: machine=cluster.json\n${mask}`,
        }),
      ),
    ).toEqual(['a.sh:2 error']);
  });

  test('the schema takes what the reader takes', () => {
    const validate = new Ajv({ strict: false }).compile(
      JSON.parse(fs.readFileSync('schemas/rocm-lens.schema.json', 'utf8')),
    );
    expect(validate({ version: 1, ...full })).toBe(true);
    for (const wrong of [
      { version: 2 },
      { rules: { 'removed-flag': 'loud' } },
      { exclude: 'a' },
      { machines: [{}] },
      { rule: {} },
    ]) {
      expect(validate(wrong)).toBe(false);
      expect(check({ '.rocm-lens.json': JSON.stringify(wrong) }).failures).toMatchObject([
        { rule: 'invalid-settings' },
      ]);
    }
  });
});

describe('in an editor', () => {
  test("the host's findings are notes, unless the file plainly runs there or says so", () => {
    const host = rocmMachine('6.4.1', ['gfx1100']);
    const root = scratchFolder({ '.env': 'ROCM_PATH=/gone', 'a.sh': '#!/bin/sh\nexport ROCM_PATH=/gone' });
    const run = () => checkFolder(root, { presumeHost: true, openHost: () => host });
    expect(found(run())).toEqual(['.env:1 error', 'a.sh:2 info']);
    const { at, fix } = run().findings.find(({ severity }) => severity === 'info');
    fs.writeFileSync(at.file, applyEdits(fs.readFileSync(at.file, 'utf8'), fix.edits).text);
    expect(found(run())).toEqual(['.env:1 error', 'a.sh:3 error']);
  });

  test('a file is checked again when one that it sources changes, comes or goes', () => {
    const root = scratchFolder({ 'run.sh': '. conf/gpu\nexport HIP_VISIBLE_DEVICES=1\napp' });
    const [script, sourced] = [path.join(root, 'run.sh'), path.join(root, 'conf/gpu')];
    const project = projectOf(root);
    expect(project.findings(script)).toEqual([]);
    expect(project.setText(sourced, 'export ROCR_VISIBLE_DEVICES=1')).toContain(script);
    expect(project.findings(script)).toMatchObject([
      { rule: 'device-index-out-of-range', related: [{ at: { file: sourced } }] },
    ]);
    project.setText(sourced, undefined);
    expect(project.findings(script)).toEqual([]);
    expect(project.invalidate(path.dirname(sourced))).toContain(script);
  });
});

test('what git ignores is left out, but for personal settings', () => {
  const files = {
    '.gitignore': 'build/\n.env\n',
    'build/a.sh': FAULT,
    '.env': 'HSA_XNACK=yes',
    'venv/lib/site-packages/a.sh': FAULT,
  };
  expect(found(check(files))).toEqual(['.env:1 warning']);
});

test('an ending in capitals and a stray NUL change nothing', () => {
  expect(found(check({ 'RUN.SH': `${FAULT}\napp\0`, 'GPU.ENV': 'HSA_XNACK=yes' }))).toEqual([
    'GPU.ENV:1 warning',
    'RUN.SH:1 warning',
  ]);
});
