/** Requests on two replicas, and the ways in which one person could come to hold two accounts. */
import { setTimeout } from 'node:timers/promises';
import { beforeAll, describe, expect, test } from 'vitest';
import { ElectionOffice, simulatedRoll } from '@tabella/cli/simulate/official';
import { BOARD_ROUTES } from '@tabella/shared/api/board';
import { OFFICIAL_ROUTES } from '@tabella/shared/api/official';
import { TEAM_ROUTES } from '@tabella/shared/api/team';
import { completeDefinition } from '@tabella/shared/election/definition-file';
import { accepted } from '@tabella/shared/refusal';
import { accept, ask, confirmationOf, decide, newPerson, outcomeOf, PASSWORD } from './person.ts';
import { requestsFor, signInAs, together } from './person.ts';

export const REFERENDUM = {
  title: 'Garden club',
  languages: ['en'],
  contests: [{ id: 'sundays', kind: 'referendum', title: 'Should the garden open on Sundays?' }],
};

/** Creating takes one official, or the API token. */
export async function createUnopened(installation, id, rules = {}, voters = 3) {
  const definition = accepted(completeDefinition({ ...REFERENDUM, ...rules }));
  const office = new ElectionOffice(installation, id);
  await office.create(definition, simulatedRoll(definition, voters));
  await office.cardsIssued();
  return office;
}

export function testTwoOfficials(given) {
  describe('an election that requires two officials', () => {
    let installation, origins, sql, params, asker, approver, puppet;
    const approve = (person, request) => outcomeOf(decide(person, 'approve', request));
    const status = () => installation.call(BOARD_ROUTES.status, params);
    const close = (person) => outcomeOf(person.call(OFFICIAL_ROUTES.close, params, {}));

    beforeAll(async () => {
      ({ installation, origins, sql } = given());
      asker = await signInAs(origins[0], 'Official One');
      approver = await signInAs(origins[0], 'Official Two', `${PASSWORD}!`);
      await sql.query('delete from official_requests');
      ({ params } = await createUnopened(installation, 'by-two'));
      // An election's time of creation is kept to the second.
      await setTimeout(1000);
    });

    test('opens once, when a second official approves on two replicas at once', async () => {
      const request = await ask(asker, OFFICIAL_ROUTES.open, params, {});
      expect(await ask(asker, OFFICIAL_ROUTES.open, params, {})).toEqual(request);
      expect((await status()).phase).toBe('ready');

      const approvals = origins.map((origin) => approve({ call: approver.callAt(origin) }, request));
      expect((await Promise.all(approvals)).sort()).toEqual(['done', 'not-found']);
      expect((await status()).phase).toBe('open');
      const { entries } = await asker.call(TEAM_ROUTES.log, { ...params, search: 'opened done' });
      expect(entries).toMatchObject([{ who: 'Official Two', what: 'Opened voting, as Official One asked' }]);
    });

    test('an account that one of them makes, promotes, enables or resets has no say until two confirm it', async () => {
      const request = await ask(asker, OFFICIAL_ROUTES.close, params, {});
      const name = 'Puppet';
      const hasNoSay = async () => {
        const confirmation = await confirmationOf(asker, name);
        const own = await ask(asker, TEAM_ROUTES.confirm, {}, confirmation);
        const tries = [approve(puppet, request), approve(puppet, own), close(puppet)];
        tries.push(outcomeOf(decide(puppet, 'decline', request)));
        expect(await Promise.all(tries)).toEqual(Array(4).fill('forbidden'));
        return own;
      };
      puppet = await newPerson({ ...installation, call: asker.call }, name, 'official');
      await sql.query(`update accounts set admitted_at = now() - interval '1 year' where name = 'Puppet'`);
      await decide(approver, 'approve', await hasNoSay());
      await decide(puppet, 'decline', await ask(asker, OFFICIAL_ROUTES.changeRoll, params, { id: 'x', revoke: ['1'] }));

      await together(asker, approver, TEAM_ROUTES.setRole, {}, { name, role: 'observer' });
      expect((await requestsFor(puppet))[0]).toMatchObject({ askedBy: 'Official One', what: null });
      await asker.call(TEAM_ROUTES.setRole, {}, { name, role: 'official' });
      const stale = await hasNoSay();
      puppet = await accept(installation.url, await asker.call(TEAM_ROUTES.inviteAgain, {}, { name }));
      expect(await approve(approver, stale)).toBe('conflict');
      await decide(approver, 'approve', await hasNoSay());

      await together(asker, approver, TEAM_ROUTES.setDisabled, {}, { name, disabled: true });
      await asker.call(TEAM_ROUTES.setDisabled, {}, { name, disabled: false });
      puppet = await signInAs(origins[0], name);
      await hasNoSay();

      await decide(approver, 'decline', request);
      expect((await requestsFor(asker))[0]).toMatchObject({ state: 'declined', decidedBy: 'Official Two' });
      expect([await approve(approver, request), (await status()).phase]).toEqual(['not-found', 'open']);
    });

    test('an official who is left alone cannot act, and a second whom they admit counts after two days', async () => {
      await sql.query(`update accounts set disabled = true where name = 'Official Two'`);
      await asker.call(TEAM_ROUTES.confirm, {}, await confirmationOf(asker, 'Puppet'));
      const request = await ask(asker, OFFICIAL_ROUTES.close, params, {});
      await expect(decide(puppet, 'approve', request)).rejects.toThrow('is newer than this election');
      await sql.query(`update accounts set admitted_at = now() - interval '49 hours' where name = 'Puppet'`);
      const { officials } = await asker.call(TEAM_ROUTES.approvals, params);
      expect(officials.at(-1)).toMatchObject({ name: 'Puppet', admittedBy: 'Official One', countsFrom: null });
      await sql.query(`update accounts set disabled = false where name = 'Official Two'`);
      await sql.query('delete from official_requests');
    });

    test('a request runs out, and no table shows whose card it is about', async () => {
      const late = { id: 'late-voter-id', name: 'Late Voter', email: '', group: '' };
      const adding = await ask(asker, OFFICIAL_ROUTES.changeRoll, params, { id: 'late', add: [late] });
      const replacing = await ask(asker, OFFICIAL_ROUTES.changeRoll, params, { id: 'lost', replace: ['2'] });
      expect(adding.what).toContain(late.id);
      const kept = await sql.query(
        `select encode(locked_call || locked_words, 'escape') from official_requests union select what from account_log`,
      );
      expect(JSON.stringify(kept.rows)).not.toContain(late.id);

      await sql.query(`update official_requests set asked_at = now() - interval '25 hours' where id = $1`, [adding.id]);
      expect([await approve(approver, adding), await approve(approver, replacing)]).toEqual(['not-found', 'done']);
      const { issuing } = await asker.call(OFFICIAL_ROUTES.oversee, params);
      expect(issuing.changes.map(({ id }) => id)).toEqual(['first', 'lost']);
      expect((await sql.query('select from official_requests')).rowCount).toBe(0);
    });

    test('the same call by a second official is an approval', async () => {
      expect([await close(approver), await close(asker)]).toEqual(['awaits-second-official', 'done']);
      expect((await status()).phase).not.toBe('open');
    });
  });
}
