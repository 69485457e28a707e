import { expect, test } from 'vitest';
import { concat, fromBase64Url, toBase64Url } from '../../crypto/bytes.ts';
import { prove } from '../../crypto/preimage-proof.ts';
import { fingerprintWords } from '../../election/fingerprint-words.ts';
import { linkBallotMessage } from '../../format/ballots.ts';
import { styleOf } from '../../tally/shuffle/layout.ts';
import { answer, picks } from '../../testing/parties.ts';
import { openLinkElection } from '../../testing/played-link.ts';
import { ballotStatement, openBallot } from './ballot.ts';

const choices = { question: answer('yes'), council: picks('c', 'a') };
const played = openLinkElection({ spare: 2 });
const [card, other] = played.cards;
const { election } = played;
const { group, voterKeys } = election.suite;
const { ballot, seed } = played.build(card, played.marks(card, choices));
const vote = fromBase64Url(ballot.vote);

function signed(changes, by = card) {
  const unsigned = { ...ballot, ...changes };
  const message = linkBallotMessage(election.fingerprint, unsigned);
  return { ...unsigned, signature: toBase64Url(voterKeys.sign(played.unlock(by).privateKey, message, played.random)) };
}

/** With a sound proof and signature, for a voter who knows that `a = g^r`. */
function proven(elements, r) {
  const bytes = concat(elements);
  const proof = prove(
    group,
    ballotStatement(election, styleOf(election.layout, card.printed.style), ballot, bytes),
    [r],
    played.random,
  );
  return signed({ vote: toBase64Url(bytes), proof: toBase64Url(proof) });
}

const g = group.generator;
const checkOf = (body, by = card) =>
  played.task('checkLockedBallots', { items: [{ card: by.published, ...body }] })[0]?.check;

test.each([
  [undefined, 'an honest ballot', ballot],
  [undefined, 'any elements at all', proven([g, g, g], 1n)],
  ['ballot-form', 'an element too few', proven([g, g], 1n)],
  ['ballot-form', 'an element too many', proven([g, g, g, g], 1n)],
  ['ballot-form', 'no randomness', proven([group.identity, g, g], 0n)],
  ['ballot-form', 'a last element outside the group', proven([g, g, new Uint8Array(32).fill(255)], 1n)],
  ['ballot-proof', 'a first element outside the group', proven([new Uint8Array(32).fill(255), g, g], 1n)],
  ['ballot-proof', 'a changed vote', signed({ vote: toBase64Url(concat([vote.subarray(0, 64), g])) })],
  ['ballot-proof', 'another place in the chain', signed({ previous: '0'.repeat(64) })],
  ['ballot-signature', "another card's signature", signed({}, other)],
])('the check %s fails for %s', (check, _, tried) => {
  expect(checkOf(played.locked(tried))).toBe(check);
});

test("a copy of another voter's ballot fails its proof", () => {
  expect(checkOf(played.locked(signed({ card: other.printed.id }, other)), other)).toBe('ballot-proof');
});

test("the verifier names a server that boards a ballot under another ballot's lock", async () => {
  const cheated = openLinkElection();
  const [late, inTime] = [cheated.confirmed(cheated.cards[0], choices), cheated.confirmed(cheated.cards[0])];
  cheated.offerBallot({ ballot: late.ballot, lock: inTime.lock });
  const report = await cheated.record().verify();
  expect(report.failures).toMatchObject([{ check: 'ballot-locks', party: 'server' }]);
});

test('its seed opens a ballot, and no other', () => {
  expect(openBallot(election, card.published, ballot, seed)).toEqual(played.marks(card, choices));
  const next = played.build(card, played.marks(card, choices));
  expect(openBallot(election, card.published, next.ballot, seed).refused).toBe('conflict');
  expect(openBallot(election, other.published, { ...ballot, card: other.printed.id }, seed).refused).toBe('conflict');
});

test('a ballot that holds no vote counts as invalid, and stops nothing', async () => {
  const spoilt = openLinkElection({ spare: 2 });
  spoilt.offerBallot(spoilt.locked(proven([g, g, g], 1n)));
  spoilt.vote(spoilt.cards[1], choices);
  const report = await (await spoilt.finish()).record().verify();
  expect(report.result.contests[0].total.turnout).toMatchObject({ valid: 1, invalid: 1 });
  expect(report.remarks).toContainEqual(expect.objectContaining({ kind: 'misspelt', ballots: 1 }));
});

test("the twelve words are those of the fingerprint's first 132 bits", () => {
  expect(fingerprintWords(`${'0'.repeat(32)}3${'f'.repeat(31)}`).join(' ')).toBe(`${'abandon '.repeat(11)}about`);
  expect(fingerprintWords(`${'f'.repeat(32)}5${'0'.repeat(31)}`).join(' ')).toBe(`${'zoo '.repeat(11)}wrong`);
});
