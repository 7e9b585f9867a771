import js from '@eslint/js';
import { createNodeResolver, importX } from 'eslint-plugin-import-x';
import globals from 'globals';
import tseslint from 'typescript-eslint';

const LAYERS = ['base', 'core', 'node', 'protocol', 'server', 'extension', 'webview', 'cli'];
const EDITOR = { regex: '^vscode$', message: 'Only src/extension talks to the editor.' };
const LSP = { regex: '^vscode-language', message: 'Only src/server and src/extension speak LSP.' };
const IO = {
  regex: '^(node:)?(fs|child_process|os|net|http|https|worker_threads)(/|$)',
  message: 'I/O goes through the interfaces in src/core/io.',
};
const FACADE = { regex: '^(\\.\\./)+core/', message: 'Hosts import the facade, src/core/index.ts.' };

/** Each folder of core imports only those before it. */
const CORE =
  'io knowledge findings targets command-line bitcode binary machine runtime kernels isa resolve build config packages analysis stack audit rules project features';
const CONFIG = 'facts interpreter languages programs formats';

/** For `no-restricted-paths`. A folder that is not listed may be imported by none. */
function inOrder(parent, names) {
  const folders = names.split(' ');
  return folders.map((name, index) => ({
    target: `${parent}/${name}`,
    from: parent,
    except: folders.slice(0, index + 1),
    message: `${parent}/${name} imports only the folders before it: ${names}.`,
  }));
}

/** Lets a layer import only the layers listed. */
function layer(name, allowed, ...patterns) {
  const banned = LAYERS.filter((other) => other !== name && other !== 'base' && !allowed.includes(other));
  const direction = {
    regex: `^(\\.\\./)+(${banned.join('|')})(/|$)`,
    message: `src/${name} may not import this layer.`,
  };
  return {
    files: [`src/${name}/**`],
    rules: { 'no-restricted-imports': ['error', { patterns: [direction, ...patterns] }] },
  };
}

export default tseslint.config(
  { ignores: ['dist', '.cache', '.vscode-test', 'test/cases', 'examples'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: 'error' } },
  {
    files: ['src/**/*.{ts,tsx}'],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  {
    files: ['test/editor/host/*.cjs'],
    languageOptions: { globals: globals.mocha },
    rules: { '@typescript-eslint/no-require-imports': 'off' },
  },
  {
    files: ['src/**/*.{ts,tsx}'],
    plugins: { 'import-x': importX },
    settings: {
      'import-x/extensions': ['.ts', '.tsx'],
      'import-x/resolver-next': [createNodeResolver({ extensions: ['.ts', '.tsx'] })],
    },
    rules: {
      'import-x/no-cycle': ['error', { ignoreExternal: true }],
      'import-x/no-restricted-paths': [
        'error',
        { basePath: import.meta.dirname, zones: [...inOrder('src/core', CORE), ...inOrder('src/core/config', CONFIG)] },
      ],
    },
  },
  layer('base', [], EDITOR, LSP, IO),
  layer('core', [], EDITOR, LSP, IO),
  layer('node', ['core'], EDITOR, LSP, FACADE),
  layer('protocol', ['core'], EDITOR, LSP, IO, FACADE),
  layer('server', ['core', 'node', 'protocol'], EDITOR, FACADE),
  layer('extension', ['core', 'node', 'protocol'], FACADE),
  layer('webview', ['protocol'], EDITOR, LSP, IO),
  layer('cli', ['core', 'node'], EDITOR, LSP, FACADE),
);
