import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['**/*.test.ts'],
    exclude: ['**/node_modules/**', 'native/target/**'],
    setupFiles: ['shared/testing/setup.ts'],
    // These only end a hung test: no test measures speed.
    testTimeout: 240_000,
    hookTimeout: 240_000,
    // Tests of real processes wait much of their time.
    maxWorkers: 3,
  },
});
