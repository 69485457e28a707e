import { defineConfig } from 'vitest/config';

const NOT_OURS = ['**/node_modules/**', 'native/target/**'];
/** Every test file that calls `vi.mock` or `vi.doMock` belongs here, or in `SLOW_REPLACING_MODULES`. */
const REPLACING_MODULES = ['service/durable-file.test.ts', 'shared/crypto/ed25519.test.ts'];
const SLOW_REPLACING_MODULES = ['lab/schemes/schemes.test.ts'];

/** Tests beside the code that `npm run test:fast` leaves out. */
const SLOW = [
  // They need PostgreSQL, the build, the addon or processes of their own.
  'cli/verify/verify-command.test.ts',
  'mixnet/**/queue.test.ts',
  'native/**/*.test.ts',
  'scripts/**/*.test.ts',
  'server/database/{connect,pglite}.test.ts',
  // They take many seconds by nature.
  'lab/**/*.test.ts',
  'registrar/pdf/**/*.test.ts',
  'shared/verify/elections.test.ts',
  '**/*.slow.test.ts',
];

const project = (name: string, include: string[], exclude: string[] = [], isolate = false) => ({
  extends: true as const,
  test: { name, include, exclude: [...NOT_OURS, ...exclude], isolate },
});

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
    // Projects run in the order of their names, so the long tests begin first. `test:fast` runs those named "unit…".
    projects: [
      project('e2e', ['e2e/**/*.test.ts']),
      project('slow', SLOW, ['e2e/**', ...SLOW_REPLACING_MODULES]),
      project('slow-isolated', SLOW_REPLACING_MODULES, [], true),
      project('unit', ['**/*.test.ts'], ['e2e/**', ...SLOW, ...REPLACING_MODULES]),
      // Apart, so that no test of Node's code meets the globals of a DOM.
      project('unit-components', ['**/*.test.tsx']),
      project('unit-isolated', REPLACING_MODULES, [], true),
    ],
  },
});
