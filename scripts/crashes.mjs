// The long form of e2e/crashes.test.ts.
// Usage: node scripts/crashes.mjs [--kills 200] [--seed TEXT] [--suite NAME] [--logs FOLDER]
import { parseArgs } from 'node:util';
import { runTests } from './run-tests.mjs';

const { kills, seed, suite, logs } = parseArgs({
  options: {
    kills: { type: 'string', default: '200' },
    seed: { type: 'string', default: String(Date.now()) },
    suite: { type: 'string', default: 'ristretto255' },
    logs: { type: 'string', default: '' },
  },
}).values;
if (!/^[1-9]\d*$/.test(kills)) {
  console.error('--kills takes a whole number.');
  process.exit(2);
}
console.error(`The seed is ${seed}.`);
runTests(['e2e/crashes.test.ts'], {
  TABELLA_KILLS: kills,
  TABELLA_SEED: seed,
  TABELLA_SUITE: suite,
  TABELLA_KEEP_LOGS: logs,
});
