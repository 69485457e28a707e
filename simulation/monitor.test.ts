/** What the monitor makes of the board of an election by link. e2e/client-code.test.ts has its checks of the pages. */
import { afterAll, beforeAll, expect, test } from 'vitest';
import { checkBoard } from '@tabella/cli/monitor/check-board';
import { BOARD_ROUTES } from '@tabella/shared/api/board';
import { OFFICIAL_ROUTES } from '@tabella/shared/api/official';
import { sleep } from '@tabella/shared/clock';
import { QUESTION } from '@tabella/shared/testing/parties';
import { startInProcess } from './installation.ts';

let site, election;
beforeAll(async () => {
  site = await startInProcess({ guardians: 1 });
  election = await site.createElection({ definition: { title: 'Bridge', casting: 'link', contests: [QUESTION] } });
  await election.vote(election.cards[0]);
});
afterAll(() => site.stop());

const look = (call = site.call) => checkBoard(call, election.id, [], site.inProcess.clock);
const withCosigned = (change) => async (route, params) => {
  const answer = await site.call(route, params);
  return route === BOARD_ROUTES.checkpoints ? { ...answer, cosigned: answer.cosigned.map(change) } : answer;
};
const REGISTRARS_LINE = /^— \S+registrar .*\n/m;

test('the registrar has cosigned all of an honest board', async () => {
  const { size, witnessed, findings } = await look();
  expect([witnessed, findings]).toEqual([size, []]);
});

test("a guardian's cosignature does not stand in for the registrar's, and nor does a false one", async () => {
  const missing = await look(withCosigned((note) => note.replace(REGISTRARS_LINE, '')));
  expect(missing).toMatchObject({ witnessed: 0, findings: [{ check: 'witness' }] });

  const spoil = (line) => line.replace(/.(?=.{20}\n)/, (letter) => (letter === 'A' ? 'B' : 'A'));
  const forged = await look(withCosigned((note) => note.replace(REGISTRARS_LINE, spoil)));
  expect(forged.findings.map(({ check }) => check)).toEqual(['manifest', 'witness']);
});

test('a registrar that stays away is reported, and one that is a moment behind is waited for', async () => {
  site.party('registrar').crash();
  await election.office.call(OFFICIAL_ROUTES.close, election.params, {});
  const away = await look();
  expect(away).toMatchObject({ witnessed: away.size - 1, findings: [{ check: 'witness' }] });

  void sleep(site.clock, 1000).then(() => site.party('registrar').start());
  expect((await look()).findings).toEqual([]);
});
