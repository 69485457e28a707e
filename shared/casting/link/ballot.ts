/** A ballot by link: ElGamal ciphertexts, a proof that their maker knows the randomness, and the card's signature. */
import type { Marks } from '../../contests/common/marks.ts';
import { concat, equalBytes, fromBase64Url, piece, split, toBase64Url } from '../../crypto/bytes.ts';
import { decodeTrusted, type Elements } from '../../crypto/group.ts';
import { hash, labelled } from '../../crypto/hash.ts';
import { prove, type Statement } from '../../crypto/preimage-proof.ts';
import type { Random } from '../../crypto/random.ts';
import { expandScalars, toBigints, type Scalars } from '../../crypto/scalars.ts';
import type { PublicCard } from '../../election/public-card.ts';
import { linkBallotMessage, type LinkBallot } from '../../format/ballots.ts';
import { at } from '../../lists.ts';
import { refuse, type Refusal } from '../../refusal.ts';
import type { ElGamalElection } from '../../tally/shuffle/election.ts';
import { styleOf, type StyleLayout } from '../../tally/shuffle/layout.ts';
import { marksReader, packMarks } from '../../tally/shuffle/packed-marks.ts';
import { bitsOfMarks, marksOfPlaintexts, plaintextOfBit } from '../../tally/sum/bits.ts';
import { bitEquations, bitWitnesses } from '../../tally/sum/statement.ts';

export const SEED_LENGTH = 32;

/** By the registrar: "This ballot was sound and in time, and I have told its voter." */
export function lockMessage(fingerprint: string, card: string, tracker: string): Uint8Array {
  return labelled('link-lock', fingerprint, card, tracker);
}

/**
 * Knowing `r` rules out a copy of another's vote, which would leak that vote through the result. Summed contests are
 * never opened one by one, so the same proof shows that each holds a vote.
 */
export function ballotStatement(
  { fingerprint, keys, suite: { group } }: ElGamalElection,
  { contests }: StyleLayout,
  { card, previous }: Pick<LinkBallot, 'card' | 'previous'>,
  vote: Uint8Array,
): Statement {
  const a = piece(vote, group.elementLength, 0);
  let next = 1;
  const summed = contests.flatMap(({ bits, elements }) => {
    const cells = elements.map(() => piece(vote, group.elementLength, next++));
    return bits ? [{ rules: bits.rules, keys: elements.map(({ number }) => at(keys, number)), cells }] : [];
  });
  return {
    label: 'link-proof',
    context: [fingerprint, card, previous ?? '', vote],
    witnesses: ['full', ...summed.flatMap(({ cells }) => cells.flatMap(() => ['full', 'full'] as const))],
    equations: [{ image: [a], terms: [[group.generator, 0]] }, ...bitEquations(group, a, summed)],
  };
}

/** `r`, and with it `g^r` and each element's `h_s^r`. */
function masksFrom(election: ElGamalElection, card: PublicCard, seed: Uint8Array): { r: Scalars; masks: Elements } {
  const { group } = election.suite;
  const r = expandScalars(
    group.scalars,
    hash('link-randomness', election.fingerprint, card.id, seed),
    1,
    group.scalars.bits,
  );
  const keys = styleOf(election.layout, card.style).elements.map(({ number }) => at(election.keys, number));
  return { r, masks: group.pow(decodeTrusted(group, concat([group.generator, ...keys])), r) };
}

/** `marks` has one item for each contest of the card. The seed proves the vote to anyone, so it is never stored. */
export function makeBallot(
  election: ElGamalElection,
  { card, privateKey }: { readonly card: PublicCard; readonly privateKey: Uint8Array },
  marks: readonly Marks[],
  previous: string | null,
  random: Random,
): { ballot: LinkBallot; seed: Uint8Array } {
  const { group, voterKeys } = election.suite;
  const seed = random(SEED_LENGTH);
  const { r, masks } = masksFrom(election, card, seed);
  const style = styleOf(election.layout, card.style);
  const bits = style.contests.map(
    ({ contest, bits: summed }, index) => summed && bitsOfMarks(contest, at(marks, index)),
  );
  const plaintexts = style.contests.flatMap(
    ({ contest }, index) =>
      bits[index]?.map((bit) => plaintextOfBit(group, bit)) ?? packMarks(group, contest, at(marks, index)),
  );
  const vote = group.encode(group.multiply(masks, decodeTrusted(group, concat([group.identity, ...plaintexts]))));
  const place = { card: card.id, previous };
  const secret = at(toBigints(group.scalars, r), 0);
  const witnesses = [secret, ...bits.flatMap((own) => bitWitnesses(secret, own ?? []))];
  const proof = prove(group, ballotStatement(election, style, place, vote), witnesses, random);
  const unsigned = { ...place, vote: toBase64Url(vote), proof: toBase64Url(proof) };
  const signature = voterKeys.sign(privateKey, linkBallotMessage(election.fingerprint, unsigned), random);
  return { ballot: { ...unsigned, signature: toBase64Url(signature) }, seed };
}

/** For a second device: each contest's marks as the count will read them, or undefined where it will find no vote. */
export function openBallot(
  election: ElGamalElection,
  card: PublicCard,
  ballot: LinkBallot,
  seed: Uint8Array,
): (Marks | undefined)[] | Refusal {
  const { group } = election.suite;
  const [{ masks }, vote] = [masksFrom(election, card, seed), group.decode(fromBase64Url(ballot.vote))];
  if (ballot.card !== card.id || vote?.length !== masks.length)
    return refuse('invalid-ballot', 'The ballot does not fit its card.');
  const [first, ...plaintexts] = split(group.encode(group.divide(vote, masks)), group.elementLength);
  if (!first || !equalBytes(first, group.identity)) return refuse('conflict', 'The code is not that of this ballot.');
  return styleOf(election.layout, card.style).contests.map(({ contest, bits, elements }) => {
    const own = plaintexts.splice(0, elements.length);
    return bits ? marksOfPlaintexts(group, contest, own) : marksReader(group, contest)(own);
  });
}
