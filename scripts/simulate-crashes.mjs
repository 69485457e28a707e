// The long form of simulation/seeds.slow.test.ts.
// Usage: node scripts/simulate-crashes.mjs [--crashes 10000] [--seed TEXT] [--suite NAME]
//        node scripts/simulate-crashes.mjs --suite NAME --replay SEED [--trace FILE]
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { runTests } from './run-tests.mjs';

const { crashes, seed, suite, replay, trace } = parseArgs({
  options: {
    crashes: { type: 'string', default: '10000' },
    seed: { type: 'string', default: String(Date.now()) },
    suite: { type: 'string' },
    replay: { type: 'string' },
    trace: { type: 'string' },
  },
}).values;
const misuse = [
  !/^[1-9]\d*$/.test(crashes) && '--crashes takes a whole number.',
  replay && !suite && '--replay needs the --suite of the election that failed.',
  trace && !replay && '--trace goes with --replay.',
].find(Boolean);
if (misuse) {
  console.error(misuse);
  process.exit(2);
}
const settings = { crashes: Number(crashes), seed, suite, replay, trace: trace && resolve(trace) };
runTests(['simulation/seeds.slow.test.ts'], { TABELLA_SIMULATION: JSON.stringify(settings) });
