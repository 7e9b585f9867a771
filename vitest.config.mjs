import { defineConfig } from 'vitest/config';

const limits = { testTimeout: 120_000, hookTimeout: 300_000 };

export default defineConfig({
  test: {
    projects: [
      { test: { ...limits, name: 'unit', include: ['test/**/*.test.ts'], exclude: ['test/{cases,editor}/**'] } },
      {
        test: {
          ...limits,
          name: 'editor',
          include: ['test/editor/*.test.ts'],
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
