// The long form of simulation/seeds.slow.test.ts.
// Usage: node scripts/simulate-crashes.mjs [--crashes 10000] [--seed TEXT] [SCHEME]
//        node scripts/simulate-crashes.mjs SCHEME --replay SEED [--trace FILE]
// SCHEME is --suite NAME, --casting WAY or both, and by link may add --guardians-away. --weighted gives the voters weights.
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { runTests } from './run-tests.mjs';

const {
  crashes,
  seed,
  suite,
  casting,
  'guardians-away': guardiansAway,
  weighted,
  replay,
  trace,
} = parseArgs({
  options: {
    crashes: { type: 'string', default: '10000' },
    seed: { type: 'string', default: String(Date.now()) },
    suite: { type: 'string' },
    casting: { type: 'string' },
    'guardians-away': { type: 'boolean' },
    weighted: { type: 'boolean' },
    replay: { type: 'string' },
    trace: { type: 'string' },
  },
}).values;
const misuse = [
  !/^[1-9]\d*$/.test(crashes) && '--crashes takes a whole number.',
  casting &&
    !['return-codes', 'link', 'cast-or-audit'].includes(casting) &&
    '--casting takes return-codes, link or cast-or-audit.',
  guardiansAway && casting !== 'link' && '--guardians-away needs --casting link.',
  weighted && (suite === 'post-quantum' || casting === 'cast-or-audit') && '--weighted does not go with onions.',
  replay && !suite && !casting && '--replay needs the --suite or --casting of the election that failed.',
  trace && !replay && '--trace goes with --replay.',
].find(Boolean);
if (misuse) {
  console.error(misuse);
  process.exit(2);
}
const settings = {
  crashes: Number(crashes),
  seed,
  suite,
  casting,
  guardiansAway,
  weighted,
  replay,
  trace: trace && resolve(trace),
};
runTests(['simulation/seeds.slow.test.ts'], { TABELLA_SIMULATION: JSON.stringify(settings) });
