import { defineConfig } from 'vitest/config';

/** Gives a .wasm import as bytes, as the build does. */
const wasmAsBytes = {
  name: 'wasm-as-bytes',
  enforce: 'pre',
  load: (id) =>
    id.endsWith('.wasm')
      ? `import fs from 'node:fs'; export default fs.readFileSync(${JSON.stringify(id)});`
      : undefined,
};

export default defineConfig({
  plugins: [wasmAsBytes],
  test: {
    testTimeout: 120_000,
    hookTimeout: 300_000,
    server: { deps: { inline: [/gecko-profiler-demangle/] } },
    projects: [
      {
        extends: true,
        test: { name: 'unit', include: ['test/**/*.test.ts'], exclude: ['test/{cases,editor,install}/**'] },
      },
      {
        extends: true,
        test: {
          name: 'packaged',
          include: ['test/{editor,install}/*.test.ts'],
          globalSetup: 'test/editor/support/package.ts',
          expect: { poll: { timeout: 60_000, interval: 250 } },
          // An editor and a browser fill a small machine, so these run alone and last.
          fileParallelism: false,
          sequence: { groupOrder: 1 },
        },
      },
    ],
  },
});
