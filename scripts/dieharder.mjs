// Runs dieharder on the client's generator, on AES as a reference, and on a flawed generator that shows what the tests
// can see. Usage: node scripts/dieharder.mjs [--tests 0,3,4] [--datasets 11,5,3] [--seed TEXT]
import { spawn, spawnSync } from 'node:child_process';
import { createCipheriv, createHash } from 'node:crypto';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { parseArgs } from 'node:util';
import { build } from 'rolldown';

/** Every test that dieharder itself calls good. 200 to 203 take the size of a tuple after a colon. */
const GOOD_TESTS = '0,1,2,3,4,8,9,10,11,12,13,15,16,17,100,101,102,200:4,201:3,202:5,203:1,204,205,206,207,208,209';
/** A dataset changes to a new instance, with a new seed, after 640,000 words. So the tests also compare instances. */
const INSTANCE_BYTES = 640_000 * 4;
/** Mostly of the sizes that a ballot asks for. Each ends with a new key. */
const REQUESTS = [32, 64, 64, 12, 32, 64, 32, 4, 15_696];
const SUSPECT = { p: 0.005, spread: 0.1 };

const { values: options } = parseArgs({
  options: {
    tests: { type: 'string', default: GOOD_TESTS },
    datasets: { type: 'string', default: '11,5,3' },
    seed: { type: 'string', default: 'tabella' },
  },
});
if (!/^\d+(:\d+)?(,\d+(:\d+)?)*$/.test(options.tests) || !/^[1-9]\d*(,[1-9]\d*){2}$/.test(options.datasets)) {
  console.error('--tests takes numbers from "dieharder -l", and --datasets three counts: client, reference, flawed.');
  process.exit(2);
}
if (spawnSync('dieharder', ['-l']).error) {
  console.error('dieharder was not found. On Debian or Ubuntu: apt-get install dieharder');
  process.exit(1);
}

const input = join(import.meta.dirname, '..', 'shared', 'crypto', 'generator.ts');
const { output } = await build({ input, platform: 'node', write: false });
/** @type {typeof import('../shared/crypto/generator.ts')} */
const { deviceGenerator } = await import(`data:text/javascript,${encodeURIComponent(output[0].code)}`);

/** @param {string} seed */
const hashOf = (seed) => createHash('sha256').update(seed).digest();

/** @type {Record<string, (seed: string) => Uint8Array>} */
const GENERATORS = {
  // At its worst: the browser's source gives only zeros, and seeds differ in a digit.
  client(seed) {
    const { random, reseed } = deviceGenerator((length) => new Uint8Array(length));
    reseed(Buffer.from(seed));
    const rounds = INSTANCE_BYTES / REQUESTS.reduce((sum, length) => sum + length);
    return Buffer.concat(Array.from({ length: rounds }, () => REQUESTS.map((length) => random(length))).flat());
  },
  reference: (seed) =>
    createCipheriv('aes-256-ofb', hashOf(seed), Buffer.alloc(16)).update(Buffer.alloc(INSTANCE_BYTES)),
  // Linear congruential: each word follows from the one before.
  flawed(seed) {
    let word = hashOf(seed).readUInt32BE();
    const words = new Uint32Array(INSTANCE_BYTES / 4).map(() => (word = Math.imul(word, 69_069) + 1));
    return new Uint8Array(words.buffer);
  },
};

/**
 * @param {(seed: string) => Uint8Array} instance
 * @param {string} test
 * @param {number} dataset
 */
async function runTest(instance, test, dataset) {
  const [number = '', tuple] = test.split(':');
  // Generator 200 is standard input.
  const child = spawn('dieharder', ['-g', '200', '-d', number, ...(tuple ? ['-n', tuple] : [])]);
  function* endless() {
    for (let count = 0; ; count++) yield instance(`${options.seed} ${test} ${dataset} ${count}`);
  }
  // It ends by closing its input.
  const [said] = await Promise.all([text(child.stdout), pipeline(endless(), child.stdin).catch(() => undefined)]);
  const rows = [...said.matchAll(/^ *(\w+)\|.*\| *([\d.]+)\| *(PASSED|WEAK|FAILED)/gm)];
  if (rows.length === 0) throw new Error(`dieharder gave no result for test ${test}:\n${said}`);
  return rows.map(([, name, p, verdict]) => ({ name, p: Number(p), failed: verdict === 'FAILED' }));
}

const failures = new Map(Object.keys(GENERATORS).map((name) => [name, 0]));
const datasets = options.datasets.split(',').map(Number);
console.log(`Lowest and highest p-value. FAILED: dieharder's own verdict, a p-value within 0.000001 of 0 or 1.`);
console.log(`suspect: one below ${SUSPECT.p}, or all within ${SUSPECT.spread} of each other, as happens by chance.\n`);
console.log(`| Test | ${Object.keys(GENERATORS).join(' | ')} |\n| --- | --- | --- | --- |`);
for (const test of options.tests.split(',')) {
  const cells = [];
  for (const [index, [name, instance]] of Object.entries(GENERATORS).entries()) {
    const rows = [];
    for (let dataset = 0; dataset < (datasets[index] ?? 0); dataset++)
      rows.push(...(await runTest(instance, test, dataset)));
    const [least, most] = [Math.min(...rows.map(({ p }) => p)), Math.max(...rows.map(({ p }) => p))];
    const failed = rows.some((row) => row.failed);
    const suspect = least < SUSPECT.p || (rows.length > 1 && most - least < SUSPECT.spread);
    failures.set(name, (failures.get(name) ?? 0) + Number(failed));
    cells[0] = `${test} ${rows[0]?.name}`;
    cells[index + 1] = `${least.toFixed(4)} to ${most.toFixed(4)}${failed ? ' FAILED' : suspect ? ' suspect' : ''}`;
  }
  console.log(`| ${cells.join(' | ')} |`);
}
console.log(`\nTests failed: ${[...failures].map(([name, count]) => `${name} ${count}`).join(', ')}.`);
if (!failures.get('flawed')) console.log('The flawed generator passed too, so these tests show little.');
process.exitCode = failures.get('client') || !failures.get('flawed') ? 1 : 0;
