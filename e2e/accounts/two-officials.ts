/** A request to a second official, on two replicas. */
import { beforeAll, describe, expect, test } from 'vitest';
import { SimulatedOfficial, simulatedRoll } from '@tabella/cli/simulate/official';
import { BOARD_ROUTES } from '@tabella/shared/api/board';
import { OFFICIAL_ROUTES } from '@tabella/shared/api/official';
import { TEAM_ROUTES } from '@tabella/shared/api/team';
import { completeDefinition } from '@tabella/shared/election/definition-file';
import { accepted } from '@tabella/shared/refusal';
import { ask, decide, outcomeOf, PASSWORD, signInAs } from './person.ts';

export const REFERENDUM = {
  title: 'Garden club',
  languages: ['en'],
  contests: [{ id: 'sundays', kind: 'referendum', title: 'Should the garden open on Sundays?' }],
};

/** Creating takes one official, or the API token. */
export async function createUnopened(installation, id, rules = {}, voters = 3) {
  const definition = accepted(completeDefinition({ ...REFERENDUM, ...rules }));
  const office = new SimulatedOfficial(installation, id);
  await office.create(definition, simulatedRoll(definition, voters));
  await office.cardsIssued();
  return office;
}

export function testTwoOfficials(given) {
  describe('an election that requires two officials', () => {
    let installation, origins, sql, params, asker, approver;
    const approve = (person, request) => outcomeOf(decide(person, 'approve', request));
    const status = () => installation.call(BOARD_ROUTES.status, params);

    beforeAll(async () => {
      ({ installation, origins, sql } = given());
      asker = await signInAs(origins[0], 'Official One');
      approver = await signInAs(origins[0], 'Official Two', `${PASSWORD}!`);
      await sql.query('delete from official_requests');
      ({ params } = await createUnopened(installation, 'by-two'));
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
  });
}
