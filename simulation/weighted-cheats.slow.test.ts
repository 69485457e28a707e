/** Ballots that would count for more than their card may, before each real party in turn. */
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { isCallOf } from '@tabella/cli/simulate/faults/stage';
import { BOARD_ROUTES } from '@tabella/shared/api/board';
import { createClient, withHeaders } from '@tabella/shared/api/client';
import { LINK_ROUTES, WITNESS_ROUTES } from '@tabella/shared/api/link';
import { OFFICIAL_ROUTES } from '@tabella/shared/api/official';
import { ballotEntry } from '@tabella/shared/board/entries';
import { lockMessage } from '@tabella/shared/casting/link/ballot';
import { ballotOfValues } from '@tabella/shared/casting/link/forged-ballot';
import { LinkSession } from '@tabella/shared/casting/link/link-session';
import { toBase64Url } from '@tabella/shared/crypto/bytes';
import { seededRandom } from '@tabella/shared/crypto/random';
import { decodeCard, encodeCardList, splitCardList } from '@tabella/shared/election/public-card';
import { trackerOf } from '@tabella/shared/format/ballots';
import { answer, COUNCIL, picks, QUESTION } from '@tabella/shared/testing/parties';
import { outcomeOf } from '../e2e/accounts/person.ts';
import { startInProcess } from './installation.ts';

const random = seededRandom('forgeries');
const definition = { title: 'Shares', casting: 'link', contests: [QUESTION, COUNCIL], minimumListSize: 1 };
const voters = [3, 5].map((weight, index) => ({
  ...{ id: `${index + 1}`, name: `Voter ${index + 1}`, email: '', group: '' },
  weight: `${weight}`,
}));

// Yes and no, then 0 or 1 unused choices. Three candidates, then 0 to 2 unused choices.
const [YES, ONE_PICK] = [
  [1, 0, 1, 0],
  [1, 0, 0, 0, 1, 0],
];
// The first three keep every sum that a vote has, so only the proof of the bits can stop them.
const FORGED = [
  ['a weight of its own making', [100, -99, 1, 0], ONE_PICK],
  ['a bit of 2', YES, [2, 0, 0, 1, 0, 0]],
  ['too many choices, made up for by a negative number', YES, [1, 1, 1, 2, -1, 0]],
  ['too many choices', YES, [1, 1, 1, 1, 0, 0]],
  ['a false blank bit', [1, 0, 0, 1], ONE_PICK],
];

let site;
/** Lets the server alter an answer to a guardian. */
let alter;
beforeAll(async () => {
  const carry = async (from, _to, request, deliver) =>
    alter && /^(guardian|laptop)/.test(from) ? alter(request, await deliver()) : deliver();
  site = await startInProcess({ guardians: 1, laptops: 1, faults: { carry } });
});
afterAll(() => site.stop());

const create = (invited) => site.createElection({ definition, voters, invited, sample: true });
const oversee = ({ params }) => site.call(OFFICIAL_ROUTES.oversee, params);

async function voterIn({ id, params, cards }) {
  const { login } = await LinkSession.start(site.device(), id, cards[0].startCode);
  const call = createClient(withHeaders(site.transport, () => ({ authorization: `Bearer ${login.session}` })));
  return {
    ballot: (...values) => ballotOfValues(login.election, login.voter, values.flat(), random),
    cast: (ballot) => call(LINK_ROUTES.cast, params, ballot),
  };
}

/** As a corrupt server would, with the lock of a corrupt registrar. */
async function smuggle({ id, manifest, fingerprint }, ballot) {
  const message = lockMessage(fingerprint, ballot.card, trackerOf(fingerprint, ballot));
  const lock = toBase64Url(site.identityOf('registrar').ed25519.sign(message));
  const { board } = await site.clock.until(site.server.app.elections.find(id));
  await site.clock.until(board.append(() => ballotEntry(manifest, { ballot, lock })));
}

/** Closes voting, and gives the reason for which the guardian does not count. */
async function objectionIn(election) {
  await site.call(OFFICIAL_ROUTES.close, election.params, {});
  const faultIn = ({ parties }) => parties.find(({ id }) => id === 'guardian-1').fault;
  const reason = election.guardians
    ? (await election.guardians.get('guardian-1').visit({ until: ({ fault }) => fault })).fault
    : faultIn(await election.office.until('a fault', faultIn));
  await site.clock.advance(10_000);
  const { status } = await oversee(election);
  expect([status.boxSigners, status.lists.flatMap(({ decryptedBy }) => decryptedBy)]).toEqual([[], []]);
  return reason;
}

test('the server and the registrar each refuse every forged ballot, and take an honest one made in the same way', async () => {
  const election = await create(false);
  const voter = await voterIn(election);
  const ballots = FORGED.map(([, ...values]) => voter.ballot(...values));
  const { entries: size } = (await oversee(election)).status;
  for (const ballot of ballots) expect(await outcomeOf(voter.cast(ballot))).toBe('invalid-ballot');
  expect(await outcomeOf(voter.cast({ ...voter.ballot(YES, ONE_PICK), weight: 100 }))).toBe('malformed');
  const asked = site.server.app.links.registrar.call(WITNESS_ROUTES.lock, election.params, { size, ballots });
  expect((await site.clock.until(asked)).locks).toMatchObject(ballots.map(() => ({ refused: 'invalid-ballot' })));
  expect((await oversee(election)).status.entries).toBe(size);

  await voter.cast(voter.ballot(YES, ONE_PICK));
  expect((await election.count()).contests[0].total).toMatchObject({ yes: 3, no: 0 });
});

describe.each([
  ['runs as a service', false],
  ['visits', true],
])('a guardian who %s', (_, invited) => {
  test.each(FORGED)('does not count a board with %s, and nor does the verifier', async (_what, ...values) => {
    const election = await create(invited);
    await smuggle(election, (await voterIn(election)).ballot(...values));
    expect(await objectionIn(election)).toContain("The ballot's proof fails");
    expect(await election.verify()).toMatchObject({
      ok: false,
      failures: [{ check: 'ballot-proof', party: 'server' }],
    });
  });
});

test('a guardian does not count with cards whose weights the server has changed', async () => {
  const election = await create(true);
  await election.vote(election.cards[0], [answer('yes'), picks('a')]);
  alter = (request, given) => {
    const cards = isCallOf(BOARD_ROUTES.blob, request) && splitCardList(given.body)?.map(decodeCard);
    return cards ? { ...given, body: encodeCardList(cards.map((card) => ({ ...card, weight: 100 }))) } : given;
  };
  expect(await objectionIn(election).finally(() => (alter = undefined))).toMatch(/blob/i);
});
