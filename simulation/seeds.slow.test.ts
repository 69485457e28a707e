/** A few gentle seeds for each scheme. scripts/simulate-crashes.mjs runs this with more, and harsher ones. */
import { writeFileSync } from 'node:fs';
import { pino } from 'pino';
import { expect, test } from 'vitest';
import { castingOf } from '@tabella/shared/format/schemes';
import { simulateElection } from './faulty-election.ts';
import { SCHEMES } from './schemes.ts';

const { TABELLA_SIMULATION } = process.env;
const asked = TABELLA_SIMULATION && JSON.parse(TABELLA_SIMULATION);

const optionsOf = ({ suite, casting, guardiansAway, weighted }) =>
  `--suite ${suite} --casting ${casting}${guardiansAway ? ' --guardians-away' : ''}${weighted ? ' --weighted' : ''}`;

/** The one that the options name, or all of them. */
function schemesIn({ suite, casting, guardiansAway, weighted }) {
  if (!suite && !casting) return SCHEMES.filter((scheme) => !weighted || scheme.weighted);
  const terms = { suite: suite ?? SCHEMES.find((scheme) => scheme.casting === casting).suite, casting };
  return [{ ...terms, casting: castingOf(terms), guardiansAway, weighted }];
}

async function replay({ replay: seed, trace: file }) {
  const logOf = (party) => pino({ base: { party }, timestamp: false, serializers: { error: String } }, process.stderr);
  const { failures, trace } = await simulateElection(schemesIn(asked)[0], seed, { logOf });
  if (file) writeFileSync(file, `${trace.join('\n')}\n`);
  expect(failures).toEqual([]);
}

async function crashOften({ crashes: wanted, seed: series }) {
  const total = {
    elections: 0,
    votes: 0,
    superseded: 0,
    crashes: 0,
    ofLaptops: 0,
    lost: 0,
    repeated: 0,
    freezes: 0,
    steps: 0,
  };
  const [schemes, failed, began] = [schemesIn(asked), [], process.cpuUsage()];
  while (total.crashes < wanted) {
    const [scheme, seed] = [schemes[total.elections % schemes.length], `${series}-${++total.elections}`];
    const { failures, evidence, crashes, counts } = await simulateElection(scheme, seed);
    const { ballots: votes = 0, superseded = 0 } = evidence?.report ?? {};
    total.ofLaptops += crashes.filter(([party]) => party.startsWith('laptop')).length;
    for (const [name, count] of Object.entries({ ...counts, votes, superseded, crashes: crashes.length }))
      total[name] += count;
    const line = `${optionsOf(scheme)} --replay ${seed}: ${failures.join(' ') || 'held'}`;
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
  test.each(SCHEMES)('elections with %j hold under crashes before and after writes', async (scheme) => {
    const moments = new Set();
    for (const seed of ['1', '2']) {
      const { failures, crashes } = await simulateElection(scheme, seed, { intensity: 0.2 });
      expect(failures).toEqual([]);
      for (const [, moment] of crashes) moments.add(moment);
    }
    expect([...moments].sort()).toEqual(['after', 'before']);
  });
}
