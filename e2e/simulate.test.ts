import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packagePath } from '@tabella/native/package-root';
import { scratchFolder } from '@tabella/service/testing/scratch';
import { tabellaJson } from './testing/tabella-json.ts';

const SUCCESS = { verified: true, matchesIntent: true };

test('with a guardian down the election completes, and its record verifies offline on the other back end too', async () => {
  const record = join(scratchFolder(), 'record');
  const simulated = await tabellaJson(['simulate', '--voters', '6', '--fault', 'guardian-down', '--record', record]);
  expect(simulated).toMatchObject({ status: 0, json: { ...SUCCESS, ballots: 6, blamed: ['guardian-2'] } });
  expect(simulated.stderr).toMatch(/Voting +\[#+\] 6\/6/);

  const { result, fingerprint } = simulated.json;
  const verified = await tabellaJson(['verify', record], { TABELLA_BACKEND: 'portable' });
  expect(verified).toMatchObject({ status: 0, json: { ok: true, ballots: 6, failures: [], result, fingerprint } });
});

test('by link, voters vote again, and two guardians count in three visits while the third is lost', async () => {
  const link = ['--casting', 'link', '--vote-again', '2', '--guardians-away'];
  const { status, json } = await tabellaJson(['simulate', ...link, '--voters', '6', '--fault', 'guardian-down']);
  expect({ status, json }).toMatchObject({
    status: 0,
    json: { ...SUCCESS, ballots: 6, superseded: 2, visits: 3, blamed: [] },
  });
});

test.each([
  [['--vote-again', '1'], 2, '--casting link'],
  [['--voters', 'many'], 2, 'whole number'],
  [['--fault', 'earthquake'], 2, 'guardian-down'],
  [['--url', 'http://127.0.0.1:1'], 2, '--api-token-file'],
  [['--election', 'no-such-file.json'], 1, 'no-such-file.json'],
  [['--record', packagePath('examples')], 1, 'not empty'],
])('simulate %j is refused', async (args, status, cause) => {
  expect(await tabellaJson(['simulate', ...args])).toMatchObject({
    status,
    json: { error: expect.stringContaining(cause) },
  });
});
