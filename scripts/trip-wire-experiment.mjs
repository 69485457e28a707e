// Compares how often a cheat escapes the trip wires with Theorem 1 of Boyen, Haines and Müller. Every run gives the same
// figures. Usage: node scripts/trip-wire-experiment.mjs [TRIALS]
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'rolldown';

const SETTINGS = [
  { ballots: 10, tripWires: 10, changes: [1, 2, 4, 7] },
  { ballots: 20, tripWires: 4, changes: [1, 4, 8] },
  { ballots: 3, tripWires: 30, changes: [1, 2] },
];
const MAX_DEVIATION = 3;

const trials = Number(process.argv[2] ?? 2000);
if (!Number.isInteger(trials) || trials < 1) {
  console.error('The number of trials must be a whole number from 1.');
  process.exit(2);
}

const root = join(import.meta.dirname, '..');
const dir = join(root, 'dist', 'experiment');
const input = { experiment: 'shared/tally/trip-wires/onion/testing/experiment.ts', backend: 'native/backend.ts' };
await build({ cwd: root, input, platform: 'node', output: { dir, format: 'esm' } });
const load = (/** @type {string} */ name) => import(pathToFileURL(join(dir, `${name}.js`)).href);
const [{ runExperiment }, { backend }] = await Promise.all([load('experiment'), load('backend')]);
rmSync(dir, { recursive: true });

const percent = (/** @type {number} */ share) => `${(100 * share).toFixed(2)}%`;
console.log('| Ballots | Trip wires | Replaced | Caught | Theorem 1 | Standard errors apart |');
console.log('| --- | --- | --- | --- | --- | --- |');
for (const setting of SETTINGS) {
  const findings = await runExperiment({ ...setting, backend, kem: 'x-wing', trials });
  for (const { changed, escapes, theory, deviation } of findings) {
    const rates = [percent(1 - escapes / trials), percent(1 - theory), Math.abs(deviation).toFixed(1)];
    console.log(`| ${[setting.ballots, setting.tripWires, changed, ...rates].join(' | ')} |`);
    if (Math.abs(deviation) > MAX_DEVIATION) process.exitCode = 1;
  }
}
