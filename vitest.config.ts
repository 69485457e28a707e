import { defineConfig } from 'vitest/config';

const NOT_OURS = ['**/node_modules/**', 'native/target/**'];
/** Every test file that calls `vi.mock` or `vi.doMock` belongs here. */
const REPLACING_MODULES = [
  'lab/schemes/schemes.test.ts',
  'service/durable-file.test.ts',
  'shared/crypto/ed25519.test.ts',
];

export default defineConfig({
  test: {
    setupFiles: ['shared/testing/setup.ts'],
    // These only end a hung test: no test measures speed.
    testTimeout: 240_000,
    hookTimeout: 240_000,
    expect: { poll: { timeout: 120_000 } },
    // Tests of real processes wait much of their time.
    maxWorkers: 3,
    // Files share their modules, since loading and warming those took longer than most files' tests.
    isolate: false,
    // They run in the order of their names, so the long tests begin first.
    projects: [
      { extends: true, test: { name: 'e2e', include: ['e2e/**/*.test.ts'] } },
      { extends: true, test: { name: 'isolated', include: REPLACING_MODULES, isolate: true } },
      {
        extends: true,
        test: { name: 'unit', include: ['**/*.test.ts'], exclude: [...NOT_OURS, 'e2e/**', ...REPLACING_MODULES] },
      },
    ],
  },
});
