import { describe, expect, it } from 'vitest';
import { fromBase64Url, toBase64Url } from '../../crypto/bytes.ts';
import { challengeOf, verifyProof } from '../../crypto/preimage-proof.ts';
import { addToScalar, changeElement, flipBit } from '../../crypto/testing/changes.ts';
import { trackerOf } from '../../format/ballots.ts';
import { range } from '../../lists.ts';
import { styleOf } from '../../tally/shuffle/layout.ts';
import { recode, signedAgain } from '../../testing/forgeries.ts';
import { answer, COUNCIL, picks, QUESTION } from '../../testing/parties.ts';
import { openElection } from '../../testing/played-election.ts';
import { statementChanges } from '../../testing/statement-changes.ts';
import { ballotStatement } from './ballot.ts';
import { BallotBuilder } from './ballot-builder.ts';
import { checkBallots, checkConfirmedBallots } from './ballot-checks.ts';

const contests = [QUESTION, { ...COUNCIL, writeIns: 1 }];
const CHOICES = { question: answer('no'), council: picks('c') };
const open = (suite, spare) => openElection({ guardians: 1, definition: { suite, contests }, spare });

describe.each(['ristretto255', 'modp-2048'])('on %s, the ballot proof', (suite) => {
  const played = open(suite, 1);
  const { election, random } = played;
  const { group } = election.suite;
  const [{ published: card }] = played.cards;
  const { ballot } = played.build(played.cards[0], played.marks(played.cards[0], CHOICES));
  const [vote, codes, replyKey, proof] = ['vote', 'codes', 'replyKey', 'proof'].map(
    (key) => new Uint8Array(fromBase64Url(ballot[key])),
  );
  const parts = { vote, codes, replyKey };
  const statement = ballotStatement(election, card, parts);
  const verdict = (changed, bytes = proof) => verifyProof(group, changed, bytes, random)?.refused;
  const eachElement = (bytes) =>
    range(bytes.length / group.elementLength).map((index) => changeElement(group, bytes, index));
  const eachKey = (keys) => keys.map((key, index) => keys.with(index, changeElement(group, key, 0)));

  it('holds', () => expect(verdict(statement)).toBeUndefined());

  // The write-ins' keys are in no equation. The fingerprint covers them.
  const optionKeys = styleOf(election.layout, 'all').elements.filter(({ slots }) => slots.length > 0).length;
  it.each([
    ['fingerprint', [[{ fingerprint: '0'.repeat(64) }]]],
    [
      'election key',
      eachKey(election.keys)
        .slice(0, optionKeys)
        .map((keys) => [{ keys }]),
    ],
    ['codes key', eachKey(election.codesKeys).map((codesKeys) => [{ codesKeys }])],
    ['card', [[{}, { id: '0'.repeat(32) }]]],
    ["card's key", eachElement(card.key).map((key) => [{}, { key }])],
    ["element of the vote, the write-in's included", eachElement(vote).map((changed) => [{}, {}, { vote: changed }])],
    ['element of the codes', eachElement(codes).map((changed) => [{}, {}, { codes: changed }])],
    ['reply key', [[{}, {}, { replyKey: flipBit(replyKey, 0) }]]],
  ])('fails with any other %s', (_, changes) => {
    expect(changes).not.toEqual([]);
    for (const [ofElection, ofCard, ofParts] of changes) {
      const changed = ballotStatement({ ...election, ...ofElection }, { ...card, ...ofCard }, { ...parts, ...ofParts });
      expect(verdict(changed)).toBe('invalid-proof');
    }
  });

  it('has a challenge that covers every input of its statement', () => {
    const changes = statementChanges(group, statement);
    const challenges = [statement, ...changes.map(([, changed]) => changed)].map((each) =>
      challengeOf(group, each, proof),
    );
    expect(new Set(challenges).size).toBe(1 + changes.length);
    expect(changes.length).toBeGreaterThan(20);
  });

  it('fails with any other commitment or response', () => {
    const start = statement.equations.length * group.elementLength;
    const changes = [
      ...statement.equations.map((_, index) => changeElement(group, proof, index)),
      ...range(4).map((index) => addToScalar(group, proof, start + index * group.scalars.byteLength, 1n)),
    ];
    for (const changed of changes) expect(verdict(statement, changed)).toBe('invalid-proof');
  });
});

const played = open('ristretto255', 5);
const { election, random, cards } = played;

describe('a builder', () => {
  const [card] = cards;
  const [blank, chosen] = [played.marks(card), played.marks(card, CHOICES)];
  const builder = () => new BallotBuilder(election, played.unlock(card), random);

  it('releases once', () => {
    const used = builder();
    used.release(chosen);
    for (const marks of [chosen, blank]) {
      expect(() => used.release(marks)).toThrow(/served a ballot already/);
      expect(() => used.prepare(marks)).toThrow(/served a ballot already/);
    }
  });

  it('releases the last choice, whatever was prepared', () => {
    const used = builder();
    used.prepareOption(0);
    used.prepare(blank);
    const { ballot, partialCodes } = used.release(chosen);
    expect(checkBallots(election, [{ card: card.published, ballot }], random)).toEqual([undefined]);
    expect(partialCodes).toEqual(builder().release(chosen).partialCodes);
  });

  it('makes ballots of one size, with no element in common', () => {
    const [one, same, other] = [chosen, chosen, blank].map((marks) => builder().release(marks).ballot);
    expect(JSON.stringify(other).length).toBe(JSON.stringify(one).length);
    const elements = [one, same].flatMap(({ vote, codes }) =>
      [vote, codes].flatMap((text) => Buffer.from(text, 'base64url').toString('hex').match(/.{64}/g)),
    );
    expect(new Set(elements).size).toBe(elements.length);
  });
});

it('a tracker covers the election and every part of the ballot', () => {
  const { ballot } = played.confirmed(cards[0], CHOICES);
  const changed = Object.keys(ballot).map((key) => ({
    ...ballot,
    [key]: recode(ballot[key], (bytes) => flipBit(bytes, 0)),
  }));
  const trackers = [ballot, ...changed].map((each) => trackerOf(election.fingerprint, each));
  expect(new Set([...trackers, trackerOf('0'.repeat(64), ballot)]).size).toBe(8);
});

it('in a batch, each ballot gets its own verdict', () => {
  const items = cards.map((card) => ({ card: card.published, confirmed: played.confirmed(card, CHOICES) }));
  const { ballot } = items[1].confirmed;
  items[0].ballotChecked = true;
  items[1].confirmed.ballot = signedAgain(played, cards[1], { ...ballot, replyKey: toBase64Url(random(32)) });
  items[3].card = cards[2].published;
  Object.assign(items[4], { ballotChecked: true }).confirmed.confirmation = items[0].confirmed.confirmation;
  expect(checkConfirmedBallots(election, items, random).map((fault) => fault?.check)).toEqual([
    undefined,
    'ballot-proof',
    undefined,
    'ballot-form',
    'ballot-confirmation',
  ]);
});
