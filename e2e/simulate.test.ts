import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { packagePath } from '@tabella/native/package-root';
import { scratchFolder } from '@tabella/service/testing/scratch';
import { startTestInstallation } from './testing/installation.ts';

function tabella(args, env = {}) {
  return new Promise((resolve) => {
    const options = { env: { ...process.env, ...env } };
    execFile(
      process.execPath,
      [packagePath('scripts', 'tabella.mjs'), ...args, '--json'],
      options,
      (error, stdout, stderr) => resolve({ status: error?.code ?? 0, json: JSON.parse(stdout), stderr }),
    );
  });
}

const SUCCESS = { verified: true, matchesIntent: true };

test('with a guardian down the election completes, and its record verifies offline on the other back end too', async () => {
  const record = join(scratchFolder(), 'record');
  const simulated = await tabella(['simulate', '--voters', '6', '--fault', 'guardian-down', '--record', record]);
  expect(simulated).toMatchObject({ status: 0, json: { ...SUCCESS, ballots: 6, blamed: ['guardian-2'] } });
  expect(simulated.stderr).toMatch(/Voting +\[#+\] 6\/6/);

  const { result, fingerprint } = simulated.json;
  const verified = await tabella(['verify', record], { TABELLA_BACKEND: 'portable' });
  expect(verified).toMatchObject({ status: 0, json: { ok: true, ballots: 6, failures: [], result, fingerprint } });
});

test.each([
  [['--voters', 'many'], 2, 'whole number'],
  [['--fault', 'earthquake'], 2, 'guardian-down'],
  [['--url', 'http://127.0.0.1:1'], 2, '--api-token-file'],
  [['--election', 'no-such-file.json'], 1, 'no-such-file.json'],
  [['--record', packagePath('examples')], 1, 'not empty'],
])('simulate %j is refused', async (args, status, cause) => {
  expect(await tabella(['simulate', ...args])).toMatchObject({
    status,
    json: { error: expect.stringContaining(cause) },
  });
});

describe('against a running server', () => {
  let installation;
  beforeAll(async () => {
    installation = await startTestInstallation();
  });
  afterAll(() => installation?.stop());
  const simulate = (...args) =>
    tabella([
      'simulate',
      '--url',
      installation.url,
      '--api-token-file',
      join(installation.folder, 'server', 'api-token'),
      ...args,
    ]);

  test.each(['modp-2048', 'modp-3072'])('the suite %s', async (suite) => {
    const { json } = await simulate('--suite', suite, '--voters', '2');
    expect(json).toMatchObject({ ...SUCCESS, ballots: 2, blamed: [] });
    expect((await (await fetch(`${installation.url}/api/v1/elections/${json.election}`)).json()).manifest.suite).toBe(
      suite,
    );
  });

  test('open lists with 5 and 41 seats', async () => {
    const { json } = await simulate('--election', packagePath('examples', 'neuchatel.json'), '--voters', '2');
    expect(json).toMatchObject({ ...SUCCESS, ballots: 2 });
  });

  test("a BLT file's ballots give the result that counting the file gives", async () => {
    const file = join(scratchFolder(), 'ward.blt');
    writeFileSync(file, '3 2\n5 1 3 0\n2 2 0\n2 3 2 0\n0\n"Candidate A"\n"Candidate B"\n"Candidate C"\n"Ward"\n');
    const { json } = await simulate('--ballots', file);
    expect(json).toMatchObject({ ...SUCCESS, ballots: 9 });
    expect(json.result.contests[0].total.winners).toEqual(['1', '3']);
    expect((await tabella(['count', file, '--method', 'stv-scottish'])).json.winners).toEqual([1, 3]);
  });
});
