// The long form of every *.fuzz.test.ts. Usage: node scripts/fuzz.mjs [--times 100] [--seed NUMBER] [FILTER…]
import { randomInt } from 'node:crypto';
import { parseArgs } from 'node:util';
import { runTests } from './run-tests.mjs';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { times: { type: 'string', default: '100' }, seed: { type: 'string', default: String(randomInt(2 ** 31)) } },
});
if (!/^[1-9]\d*$/.test(values.times) || !/^\d+$/.test(values.seed)) {
  console.error('--times and --seed take whole numbers.');
  process.exit(2);
}
console.error(`The seed is ${values.seed}.`);
runTests([...(positionals.length > 0 ? positionals : ['.fuzz.test.ts']), '--testTimeout=0'], {
  TABELLA_FUZZ_TIMES: values.times,
  TABELLA_FUZZ_SEED: values.seed,
});
