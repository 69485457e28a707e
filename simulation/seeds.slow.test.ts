/** A few gentle seeds for each scheme. scripts/simulate-crashes.mjs runs this with more, and harsher ones. */
import { writeFileSync } from 'node:fs';
import { pino } from 'pino';
import { expect, test } from 'vitest';
import { simulateElection } from './faulty-election.ts';
import { SUITES } from './schemes.ts';

const { TABELLA_SIMULATION } = process.env;
const asked = TABELLA_SIMULATION && JSON.parse(TABELLA_SIMULATION);

async function replay({ suite, replay: seed, trace: file }) {
  const logOf = (party) => pino({ base: { party }, timestamp: false, serializers: { error: String } }, process.stderr);
  const { failures, trace } = await simulateElection(suite, seed, { logOf });
  if (file) writeFileSync(file, `${trace.join('\n')}\n`);
  expect(failures).toEqual([]);
}

async function crashOften({ suite: only, crashes: wanted, seed: series }) {
  const total = { elections: 0, votes: 0, crashes: 0, lost: 0, repeated: 0, freezes: 0, steps: 0 };
  const [failed, began] = [[], process.cpuUsage()];
  while (total.crashes < wanted) {
    const [suite, seed] = [only ?? SUITES[total.elections % SUITES.length], `${series}-${++total.elections}`];
    const { failures, evidence, crashes, counts } = await simulateElection(suite, seed);
    const votes = evidence?.report.ballots ?? 0;
    for (const [name, count] of Object.entries({ ...counts, votes, crashes: crashes.length })) total[name] += count;
    const line = `--suite ${suite} --replay ${seed}: ${failures.join(' ') || 'held'}`;
    if (failures.length > 0) failed.push(line);
    process.stderr.write(`${total.crashes} crashes. ${line}\n`);
  }
  const { user, system } = process.cpuUsage(began);
  process.stderr.write(`${JSON.stringify({ ...total, cpuSeconds: Math.round((user + system) / 1e6) })}\n`);
  expect(failed).toEqual([]);
}

if (asked) {
  test('the elections that were asked for hold', () => (asked.replay ? replay(asked) : crashOften(asked)), 0);
} else {
  test.each(SUITES)('elections of %s hold under crashes before and after writes', async (suite) => {
    const moments = new Set();
    for (const seed of ['1', '2']) {
      const { failures, crashes } = await simulateElection(suite, seed, { intensity: 0.2 });
      expect(failures).toEqual([]);
      for (const [, moment] of crashes) moments.add(moment);
    }
    expect([...moments].sort()).toEqual(['after', 'before']);
  });
}
