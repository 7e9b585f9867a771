import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import manifest from '../../package.json';
import { VSIX } from '../../scripts/lib/editors.mjs';
import { readJson, ROOT } from '../../scripts/lib/run.mjs';
import { FAULTY, MENDED } from '../server/support/serve';
import { scratchFolder } from '../support/scratch';
import { runOnTerminal } from '../support/terminal';
import { describeWithTools } from '../support/tools';
import { attempt, commitAll, copyOfSources, documented, succeed } from './support';

function expectWorkingCli(program) {
  const cwd = scratchFolder({ 'run.sh': FAULTY });
  const { status, stdout } = attempt(program, ['check', '--format', 'json'], { cwd });
  expect([status, JSON.parse(stdout).diagnostics]).toMatchObject([1, [{ file: 'run.sh', line: 1 }]]);
  const kernels = succeed(program, ['inspect', '--kernels', path.join(ROOT, 'examples/prebuilt/saxpy.co')], { cwd });
  expect(kernels).toContain('block_sum');
  // These load bundles of their own.
  expect(runOnTerminal(['check'], { cwd, program: [program] }).text).toMatch(/run\.sh:1:\d+\n.*\n.*\^\^/);
  expect(succeed(program, ['analyze', '--help'], { cwd })).toContain('rocm-lens analyze libfoo.so');
  expect(succeed(program, ['--version'], { cwd })).toBe(`${manifest.version}\n`);
}

describeWithTools('the .vsix', { unzip: 'unzip' }, () => {
  const entries = () => succeed('unzip', ['-Z1', VSIX], {}).trim().split('\n');

  test('is under 5 MB, and holds no sources, tests or node_modules', () => {
    expect(fs.statSync(VSIX).size).toBeLessThan(5e6);
    expect(
      entries().filter((name) => /node_modules|^extension\/(src|test|scripts|examples)\/|\.map$/.test(name)),
    ).toEqual([]);
  });

  test('holds every file that the manifest names', () => {
    const named = JSON.stringify([manifest.main, manifest.icon, manifest.contributes]).match(
      /(?<="|"\.\/)(?:dist|docs|media|schemas|syntaxes)\/[^"]+/g,
    );
    expect(entries()).toEqual(expect.arrayContaining(named.map((file) => `extension/${file}`)));
  });

  test('gives the licences of bundled packages, and not of build tools', () => {
    const notices = succeed('unzip', ['-p', VSIX, 'extension/dist/THIRD-PARTY-NOTICES.txt'], {});
    expect(notices).toMatch(/^commander [\d.]+ \(MIT\)\n[^=]*Permission is hereby granted/m);
    expect(notices).toMatch(/^vscode-jsonrpc /m);
    expect(notices).not.toMatch(/^(?:vitest|esbuild) /m);
  });
});

describe('the command line', () => {
  test("works from npm pack's tarball", () => {
    const [sources, prefix] = [copyOfSources({ shareModules: true }), scratchFolder()];
    succeed('sh', ['-ec', documented('Install the command line', 'sh')], {
      cwd: sources,
      env: { npm_config_prefix: prefix },
    });
    fs.rmSync(sources, { recursive: true });
    expectWorkingCli(path.join(prefix, 'bin/rocm-lens'));
  });

  test('works from a local git URL', { timeout: 600_000 }, () => {
    const [sources, cwd] = [copyOfSources(), scratchFolder({ 'package.json': '{}' })];
    commitAll(sources);
    succeed('npm', ['install', '--save-dev', `git+${pathToFileURL(sources)}`], { cwd });
    expectWorkingCli(path.join(cwd, 'node_modules/.bin/rocm-lens'));
  });
});

describe('the GitHub Action', () => {
  const action = parse(fs.readFileSync(path.join(ROOT, 'action.yml'), 'utf8'));

  /** Runs the steps as a runner does: inputs go into `env`, and each script to bash with -e and pipefail. */
  function runAction(folder, cwd, inputs) {
    const fill = (text) =>
      text.replace(/\$\{\{ inputs\.([\w-]+) \}\}/, (_, name) => inputs[name] ?? action.inputs[name].default);
    return action.runs.steps.map(({ run, env = {} }) => {
      const filled = Object.fromEntries(Object.entries(env).map(([name, text]) => [name, fill(text)]));
      return attempt('bash', ['-eo', 'pipefail', '-c', run], { cwd, env: { ...filled, GITHUB_ACTION_PATH: folder } });
    });
  }

  test('annotates a fault and fails, writes SARIF, and passes clean folders', () => {
    const folder = copyOfSources({ shareModules: true });
    const cwd = scratchFolder({ 'my scripts/run.sh': FAULTY, 'good/run.sh': MENDED });
    const [build, check] = runAction(folder, cwd, { paths: 'good\nmy scripts\n', 'sarif-file': 'out.sarif' });
    expect([build.status, check.status]).toEqual([0, 1]);
    expect(check.stdout).toMatch(/^::error file=my scripts\/run\.sh,line=1/m);
    expect(readJson(path.join(cwd, 'out.sarif')).runs[0].results).toHaveLength(1);
    expect(runAction(folder, cwd, { paths: 'good' }).map(({ status }) => status)).toEqual([0, 0]);
  });
});

describeWithTools('the pre-commit hook', { 'pre-commit': 'pre-commit' }, () => {
  test('fails on a fault, and passes once it is mended', { timeout: 600_000 }, () => {
    const sources = copyOfSources();
    const config = documented('pre-commit', 'yaml')
      .replace('/path/to/rocm-lens', sources)
      .replace('REVISION', `'${commitAll(sources)}'`);
    const cwd = scratchFolder({ '.pre-commit-config.yaml': config, 'run.sh': FAULTY });
    commitAll(cwd);
    const options = { cwd, env: { PRE_COMMIT_HOME: scratchFolder() } };
    expect(attempt('pre-commit', ['run', '--all-files'], options)).toMatchObject({
      status: 1,
      output: expect.stringContaining('run.sh:1'),
    });
    fs.writeFileSync(path.join(cwd, 'run.sh'), MENDED);
    expect(succeed('pre-commit', ['run', '--all-files'], options)).toContain('Passed');
  });
});
