import { afterAll, beforeAll, expect, test } from 'vitest';
import { backend } from '@tabella/native/backend';
import { AUTHORITY_ROUTES, BOARD_ROUTES } from '@tabella/shared/api/board';
import { createClient, withHeaders } from '@tabella/shared/api/client';
import { OFFICIAL_ROUTES } from '@tabella/shared/api/official';
import { parseEntry, signEntry } from '@tabella/shared/board/entries';
import { blankChoice } from '@tabella/shared/contests/contest';
import { toBase64Url, utf8 } from '@tabella/shared/crypto/bytes';
import { systemRandom } from '@tabella/shared/crypto/random';
import { completeDefinition } from '@tabella/shared/election/definition-file';
import { signedHeaders } from '@tabella/shared/party/signed-requests';
import { accepted } from '@tabella/shared/refusal';
import { extendChainHash } from '@tabella/shared/tally/shuffle/counting-steps';
import { namedBlob } from '@tabella/shared/tasks/blobs';
import { outcomeOf } from '../../e2e/testing/device.ts';
import { startInProcess } from '../installation.ts';

let installation;
/** A paused party gets and sends no message, but is not yet taken to be away. */
const paused = new Map();
const pause = (id) => {
  let end;
  paused.set(id, { ended: new Promise((resolve) => (end = resolve)), end });
};
const resume = (id) => paused.get(id)?.end();

async function carry(from, to, _request, deliver) {
  await Promise.all([from, to].map((id) => paused.get(id)?.ended));
  return deliver();
}

beforeAll(async () => {
  installation = await startInProcess({ faults: { carry } });
});
afterAll(() => installation?.stop());

const answer = (given) => [{ kind: 'referendum', answer: given }];
const exported = async (election, format, contest?) =>
  Buffer.from(await installation.call(BOARD_ROUTES.export, { ...election.params, format, contest })).toString();

test('an election with no ballots has a result that verifies', async () => {
  const election = await installation.createElection({ voters: 3 });
  const result = await election.count();
  expect(result.contests.map(({ total }) => total.turnout)).toEqual(
    Array(2).fill({ eligible: 3, valid: 0, blank: 0, invalid: 0, absent: 3 }),
  );
  expect(await election.verify()).toMatchObject({ ok: true, ballots: 0, result });
});

test('one ballot is decrypted only after consent', async () => {
  const election = await installation.createElection({ definition: 'referendum', voters: 2 });
  await election.vote(election.cards[0], answer('yes'));
  await installation.call(OFFICIAL_ROUTES.close, election.params, {});
  const { status } = await election.office.until('the mix', (seen) => seen.status.lists[0]?.mixedBy.length === 3);
  expect(status.lists).toMatchObject([{ small: true, decision: null, decryptedBy: [] }]);
  await expect(installation.call(OFFICIAL_ROUTES.consent, election.params, { subject: 'small-lists' })).rejects.toThrow(
    'a consent of its own',
  );

  const result = await election.count();
  expect(result.contests[0].total).toMatchObject({ yes: 1, no: 0, outcome: 'accepted' });
  expect(await election.verify()).toMatchObject({ ok: true, ballots: 1, result });
});

test('a unit with one ballot is pooled, and a contest with one is withheld while the rest come out', async () => {
  const contests = ['fee', 'isle'].map((id) => ({ id, kind: 'referendum', title: id }));
  const definition = accepted(
    completeDefinition({
      title: 'Units',
      contests,
      styles: [
        { id: 'town', contests: ['fee'] },
        { id: 'isle', contests: ['fee', 'isle'] },
      ],
      units: [{ id: 'town' }, { id: 'isle' }],
      reportByUnit: true,
    }),
  );
  const groups = ['isle', 'town', 'town', 'town', 'town'];
  const voters = groups.map((group, index) => ({ id: `${index}`, name: `Voter ${index}`, email: '', group }));
  const election = await installation.createElection({ definition, voters });
  const [islander, ...others] = election.cards;
  await election.vote(islander, [...answer('no'), ...answer('no')]);
  await Promise.all(others.map((card) => election.vote(card, answer('yes'))));
  await installation.call(OFFICIAL_ROUTES.close, election.params, {});
  await election.office.until('the box', ({ status }) => status.phase === 'counting');
  const withhold = (list) => installation.call(OFFICIAL_ROUTES.withhold, election.params, { list });
  expect([await outcomeOf(withhold(0)), await withhold(1), await withhold(1)]).toEqual(['forbidden', {}, {}]);

  const { status } = await election.office.until('the result', (seen) => seen.status.phase === 'finished');
  expect(status.lists[1].decryptedBy).toEqual([]);
  expect(status.result).toMatchObject({
    contests: [{ total: { yes: 4, no: 1 }, units: [], pools: [{ units: ['town', 'isle'] }] }],
    withheld: [{ contest: 'isle', ballots: 1 }],
  });
  expect(await election.verify()).toMatchObject({ ok: true, blamed: [], result: status.result });
});

test('only blank ballots elect nobody, and every export says so', async () => {
  const election = await installation.createElection({ voters: 5 });
  const { contests } = election.definition;
  await Promise.all(election.cards.map((card) => election.vote(card, contests.map(blankChoice))));
  const result = await election.count();
  const turnout = { eligible: 5, valid: 0, blank: 5, invalid: 0, absent: 0 };
  expect(result.contests.map(({ total }) => total)).toMatchObject([
    { turnout, outcome: 'rejected' },
    { turnout, winners: [], tied: [] },
  ]);
  expect(await election.verify()).toMatchObject({ ok: true, ballots: 5, result });

  expect(await exported(election, 'results-csv')).toMatch(/blank.*,"?5"?\r?\n/);
  expect(JSON.parse(await exported(election, 'results-nist')).Election[0].Contest).toHaveLength(2);
  expect(JSON.parse(await exported(election, 'ballots-nist')).CVR).toHaveLength(10);
  expect(await exported(election, 'ballots-blt', contests[1].id)).toMatch(/^5 0\r?$/m);
});

test('creating an election again changes nothing, and its id serves no other', async () => {
  const election = await installation.createElection({ definition: 'referendum', voters: 0 });
  await election.office.create(election.definition, []);
  expect((await installation.call(BOARD_ROUTES.status, election.params)).fingerprint).toBe(election.fingerprint);
  expect(await outcomeOf(election.office.create({ ...election.definition, minimumListSize: 9 }, []))).toBe('conflict');
});

test('a guardian that shuffles and decrypts falsely is left out and named, and the result is right', async () => {
  const election = await installation.createElection({ definition: 'referendum', voters: 5 });
  await Promise.all(election.cards.map((card, index) => election.vote(card, answer(index < 3 ? 'yes' : 'no'))));
  const cheat = { id: 'guardian-1', identity: installation.party('guardian-1').party.self.identity };
  const sign = (request) =>
    signedHeaders(installation.clock, cheat.identity, election.manifest.authorities.server.keys, request);
  const group = backend.group('ristretto255');
  const elements = (count) => namedBlob(group.encode(group.fromUniform(systemRandom(64 * count))));

  async function post(type, body, blobs) {
    const call = createClient(withHeaders(installation.transport, sign));
    for (const { name, content } of blobs)
      await call(AUTHORITY_ROUTES.putBlob, { ...election.params, blob: name }, content);
    await call(
      AUTHORITY_ROUTES.append,
      election.params,
      utf8(signEntry({ version: 2, context: election.fingerprint }, cheat, { type, body }, systemRandom)),
    );
  }
  async function lastEntry(type) {
    const entries = (await installation.call(BOARD_ROUTES.entries, { ...election.params, from: 0 })).entries.map(
      parseEntry,
    );
    const index = entries.findLastIndex((entry) => entry.type === type);
    return { index, ...entries[index] };
  }

  pause('guardian-1');
  try {
    await installation.call(OFFICIAL_ROUTES.close, election.params, {});
    await election.office.until('its turn', ({ status }) => status.lists[0]?.mixing === 'guardian-1');
    pause('guardian-4');
    const [output, proof, shares] = [elements(10), elements(34), elements(5)];
    const [turn, box] = [await lastEntry('mix-turn'), await lastEntry('box')];
    const oversized = { list: 0, turn: turn.index, chain: box.body.hash, output: proof.name, proof: proof.name };
    await expect(post('shuffle', oversized, [proof])).rejects.toThrow('size that its list gives');
    await expect(post('shuffle', oversized, [elements(35)])).rejects.toThrow('longer than');
    await post('shuffle', { list: 0, turn: turn.index, chain: box.body.hash, output: output.name, proof: proof.name }, [
      output,
      proof,
    ]);
    await election.office.until('two shuffles', ({ status }) => status.lists[0].mixing === 'guardian-4');
    pause('guardian-3');
    resume('guardian-4');
    await election.office.until('the chain', ({ status }) => status.lists[0].mixedBy.length === 3);
    const end = await lastEntry('shuffle');
    await post(
      'decryption',
      {
        list: 0,
        shuffle: end.index,
        chain: extendChainHash(end.author, end.body),
        shares: shares.name,
        proof: toBase64Url(elements(3).content),
      },
      [shares],
    );
  } finally {
    ['guardian-1', 'guardian-3', 'guardian-4'].forEach(resume);
  }

  const { status } = await election.office.until('the result', (seen) => seen.status.result !== null);
  expect(status.lists[0].mixedBy).toEqual(['guardian-2', 'guardian-3', 'guardian-4']);
  expect(status.result.contests[0].total).toMatchObject({ yes: 3, no: 2 });
  expect(await election.verify()).toMatchObject({
    ok: true,
    blamed: [{ party: 'guardian-1' }, { party: 'guardian-1' }],
  });
});

test('a ruling can be repeated without effect, and made again after it was overturned', async () => {
  const contest = {
    id: 'chair',
    kind: 'choose',
    title: 'Chair',
    writeIns: 1,
    candidates: [{ id: 'a', name: 'Candidate A' }],
  };
  const definition = { title: 'Test', contests: [contest], paper: { withoutCard: 2 } };
  const election = await installation.createElection({ definition, voters: 1 });
  await election.vote(election.cards[0], [{ kind: 'choose', candidates: [], writeIns: ['Someone'] }]);
  const groups = (await election.count()).contests[0].total.writeIns.map(({ id }) => id);
  for (const type of ['reject', 'reject', 'merge', 'reject']) {
    await installation.call(OFFICIAL_ROUTES.rule, election.params, {
      type: `${type}-write-ins`,
      contest: 'chair',
      groups,
    });
  }
  // Totals that were corrected, and no longer fit, are refused and not taken for a retry.
  const addPaper = (source, withoutCard, blank, replaces?) => {
    const counts = { withoutCard, valid: 0, blank, invalid: 0, totals: [{ id: 'a', counts: [0] }] };
    return installation.call(
      OFFICIAL_ROUTES.rule,
      { ...election.params, replaces, acceptExposure: 'true' },
      {
        type: 'paper',
        contest: 'chair',
        source,
        ...counts,
      },
    );
  };
  await addPaper('Hall', 1, 1);
  await addPaper('Hall', 2, 1, 4);
  await addPaper('Post', 0, 1);
  await expect(addPaper('Hall', 1, 1, 5)).rejects.toThrow('That makes 2 paper ballots');

  const { ok, result } = await election.verify();
  const types = result.rulings.map(({ type }) => type.split('-')[0]);
  expect(types).toEqual(['reject', 'merge', 'reject', 'paper', 'paper', 'paper']);
  expect([ok, result.contests[0].total.winners]).toEqual([true, []]);
});
