import { setTimeout } from 'node:timers/promises';
import { beforeAll, describe, expect, test } from 'vitest';
import { BOARD_ROUTES } from '@tabella/shared/api/board';
import { OFFICIAL_ROUTES } from '@tabella/shared/api/official';
import { TEAM_ROUTES } from '@tabella/shared/api/team';
import { accept, newPerson, outcomeOf } from './person.ts';

export const REFERENDUM = {
  title: 'Garden club',
  languages: ['en'],
  contests: [{ id: 'sundays', kind: 'referendum', title: 'Should the garden open on Sundays?' }],
};

export function testTwoOfficials(given) {
  describe('an election that requires two officials', () => {
    let installation, origins, sql, params, asker, approver;
    const requests = async (person = approver) => (await person.call(TEAM_ROUTES.approvals, params)).requests;
    const decide = (person, route, { id }) => outcomeOf(person.call(route, { ...params, request: id }, {}));
    const status = () => installation.call(BOARD_ROUTES.status, params);
    const changeRoll = (change) => outcomeOf(asker.call(OFFICIAL_ROUTES.changeRoll, params, change));

    beforeAll(async () => {
      ({ installation, origins, sql } = given());
      asker = await newPerson(installation, 'Asker', 'administrator');
      approver = await newPerson(installation, 'Approver', 'official');
      const definition = { ...REFERENDUM, twoOfficials: true };
      ({ params } = await installation.createElection({ definition, voters: 3, open: false }));
      // An election's time of creation is kept to the second.
      await setTimeout(1000);
    });

    test('opens only when a second official approves, and never by the API token', async () => {
      const open = (person) => outcomeOf(person.call(OFFICIAL_ROUTES.open, params, {}));
      expect(await open(installation)).toBe('forbidden');
      expect([await open(asker), await open(asker)]).toEqual(Array(2).fill('awaits-second-official'));
      const waiting = await requests();
      expect(waiting).toMatchObject([{ askedBy: 'Asker', what: 'Open voting' }]);
      for (const person of [asker, installation])
        expect(await decide(person, TEAM_ROUTES.approve, waiting[0])).toBe('forbidden');
      expect((await status()).phase).toBe('ready');

      const approvals = origins.map((origin) =>
        decide({ call: approver.callAt(origin) }, TEAM_ROUTES.approve, waiting[0]),
      );
      expect((await Promise.all(approvals)).sort()).toEqual(['done', 'not-found']);
      expect((await status()).phase).toBe('open');
      const { entries } = await asker.call(TEAM_ROUTES.log, { ...params, search: 'opened done' });
      expect(entries).toMatchObject([{ who: 'Approver', what: 'Opened voting, as Asker asked' }]);
    });

    test('an account that one of them makes, promotes or resets counts only after two days', async () => {
      const puppet = await newPerson({ ...installation, call: asker.call }, 'Puppet', 'official');
      expect(await outcomeOf(asker.call(OFFICIAL_ROUTES.close, params, {}))).toBe('awaits-second-official');
      const [request] = await requests();
      const tries = async () => [
        await decide(puppet, TEAM_ROUTES.approve, request),
        await outcomeOf(puppet.call(OFFICIAL_ROUTES.close, params, {})),
      ];
      expect(await tries()).toEqual(['forbidden', 'forbidden']);
      const standing = async () =>
        (await approver.call(TEAM_ROUTES.approvals, params)).officials.find(({ name }) => name === 'Puppet');
      expect(await standing()).toMatchObject({ admittedBy: 'Asker', countsFrom: expect.any(String) });

      const age = () =>
        sql.query(`update accounts set admitted_at = now() - interval '49 hours' where name = 'Puppet'`);
      const setRole = (role) => asker.call(TEAM_ROUTES.setRole, {}, { name: 'Puppet', role });
      await age();
      expect((await standing()).countsFrom).toBeNull();
      await setRole('observer');
      expect(await requests(puppet)).toMatchObject([{ askedBy: 'Asker', what: null }]);
      await setRole('official');
      expect(await tries()).toEqual(['forbidden', 'forbidden']);
      await age();
      await accept(installation.url, await asker.call(TEAM_ROUTES.inviteAgain, {}, { name: 'Puppet' }));
      expect((await standing()).countsFrom).not.toBeNull();

      expect(await decide(approver, TEAM_ROUTES.decline, request)).toBe('done');
      expect([await decide(approver, TEAM_ROUTES.approve, request), (await status()).phase]).toEqual([
        'not-found',
        'open',
      ]);
    });

    test('a new card takes two, striking off takes one, and no table shows whose card it is', async () => {
      const late = { id: 'late-voter-id', name: 'Late Voter', email: '', group: '' };
      expect(await changeRoll({ id: 'paper', revoke: ['3'] })).toBe('done');
      expect(await changeRoll({ id: 'late', add: [late] })).toBe('awaits-second-official');
      expect(await changeRoll({ id: 'lost', replace: ['2'] })).toBe('awaits-second-official');
      const [adding, replacing] = await requests();
      expect([adding.what, replacing.what]).toEqual([expect.stringContaining(late.id), 'Replace cards (1): 2']);
      const kept = await sql.query(
        `select encode(locked_call || locked_words, 'escape') from official_requests union select what from account_log`,
      );
      expect(JSON.stringify(kept.rows)).not.toContain(late.id);

      await sql.query(`update official_requests set asked_at = now() - interval '25 hours' where id = $1`, [adding.id]);
      expect(await decide(approver, TEAM_ROUTES.approve, adding)).toBe('not-found');
      expect(await decide(approver, TEAM_ROUTES.approve, replacing)).toBe('done');
      const { issuing } = await asker.call(OFFICIAL_ROUTES.oversee, params);
      expect(issuing.changes.map(({ id }) => id)).toEqual(['first', 'paper', 'lost']);
      expect((await sql.query('select from official_requests')).rowCount).toBe(0);
    });

    test('the same call by a second official is an approval', async () => {
      const close = (person) => outcomeOf(person.call(OFFICIAL_ROUTES.close, params, {}));
      expect([await close(approver), await close(asker)]).toEqual(['awaits-second-official', 'done']);
      expect((await status()).phase).not.toBe('open');
    });
  });
}
