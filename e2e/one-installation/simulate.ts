import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { packagePath } from '@tabella/native/package-root';
import { scratchFolder } from '@tabella/service/testing/scratch';
import { tabellaJson } from '../testing/tabella-json.ts';
import { installation } from './surroundings.ts';

const SUCCESS = { verified: true, matchesIntent: true };

describe('simulate, against a running server', () => {
  const simulate = (...args) =>
    tabellaJson([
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
    expect((await tabellaJson(['count', file, '--method', 'stv-scottish'])).json.winners).toEqual([1, 3]);
  });
});
