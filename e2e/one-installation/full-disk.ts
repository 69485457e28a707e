/** The system refuses every write of a real process, its log's too, by a file size limit of nothing. */
import { beforeAll, describe, expect, test } from 'vitest';
import { BOARD_ROUTES } from '@tabella/shared/api/board';
import { deviceFor, outcomeOf } from '../testing/device.ts';
import { hasPrlimit, limitFileSize, SERVICE_ERROR, worksAgain } from '../testing/no-room.ts';
import { installation } from './surroundings.ts';

describe.skipIf(!hasPrlimit)('a full disk (needs prlimit)', () => {
  let election;
  const ended = [];
  beforeAll(async () => {
    for (const party of installation.processes) party.onCrash = () => ended.push(party.name);
    election = await installation.createElection({ definition: 'referendum', voters: 2 });
  });

  async function whileFull(parties, action) {
    const limit = (size) => {
      for (const { pid } of parties.map(installation.process)) if (pid) limitFileSize({ pid }, size);
    };
    limit(0);
    const outcome = await action().finally(() => limit('unlimited'));
    expect(ended).toEqual([]);
    return outcome;
  }

  test.each([
    ['two guardians', ['guardian-1', 'guardian-2'], 0],
    ['the server', ['server'], 1],
  ])('at %s gives errors and no codes, and the vote goes on once there is room', async (_where, parties, voter) => {
    const card = election.cards[voter];
    const device = await deviceFor(installation, election, card);
    const { ballot } = device.build([[voter]]);

    expect(await whileFull(parties, () => outcomeOf(device.send(ballot)))).toEqual(SERVICE_ERROR);
    await worksAgain(() => device.send(ballot));
    const locks = (await device.send(ballot)).map(({ guardian, lock }) => ({ guardian, signature: lock }));

    await whileFull(parties, async () => {
      expect(await outcomeOf(device.confirm(ballot, { locks }))).toEqual(SERVICE_ERROR);
      if (!parties.includes('server')) return;
      const receipt = device.call(BOARD_ROUTES.tracker, { ...election.params, tracker: device.tracker(ballot) });
      expect(await outcomeOf(receipt)).not.toBe('accepted');
    });
    await worksAgain(() => device.confirm(ballot, { locks }));
  });

  test('at the registrar refuses a roll', async () => {
    const create = () => installation.createElection({ definition: 'referendum', voters: 1 });
    expect(await whileFull(['registrar'], () => outcomeOf(create()))).toEqual(SERVICE_ERROR);
  });

  test('loses nothing that was acknowledged', async () => {
    const hit = ['server', 'guardian-1'].map(installation.process);
    await Promise.all(hit.map((party) => party.stop('SIGKILL').then(() => party.start())));
    expect((await election.count()).contests[0].total).toMatchObject({ yes: 1, no: 1 });
    expect(await election.verify()).toMatchObject({ ok: true, ballots: 2 });
  });
});
