/** For tests and simulated cheats: a device that puts any numbers into summed contests, and proves them as well as it can. */
import { concat, toBase64Url } from '../../crypto/bytes.ts';
import { decodeTrusted } from '../../crypto/group.ts';
import { prove } from '../../crypto/preimage-proof.ts';
import type { Random } from '../../crypto/random.ts';
import { randomScalar, toScalars } from '../../crypto/scalars.ts';
import { linkBallotMessage, type LinkBallot } from '../../format/ballots.ts';
import { at } from '../../lists.ts';
import type { ElGamalElection } from '../../tally/shuffle/election.ts';
import { styleOf } from '../../tally/shuffle/layout.ts';
import { bitWitnesses } from '../../tally/sum/statement.ts';
import { ballotStatement, type makeBallot } from './ballot.ts';

/** `values` has an item for each element of the card: a number in a summed contest, and else the plaintext. */
export function ballotOfValues(
  election: ElGamalElection,
  { card, privateKey }: Parameters<typeof makeBallot>[1],
  values: readonly (number | Uint8Array)[],
  random: Random,
  r = randomScalar(election.suite.group.scalars, random),
): LinkBallot {
  const { group, voterKeys } = election.suite;
  const style = styleOf(election.layout, card.style);
  const keys = [group.generator, ...style.elements.map(({ number }) => at(election.keys, number))];
  const masks = group.pow(decodeTrusted(group, concat(keys)), toScalars(group.scalars, [r]));
  const plaintexts = [0, ...values].map((value) =>
    typeof value === 'number'
      ? group.encode(group.powBase(group.generator, toScalars(group.scalars, [BigInt(value)])))
      : value,
  );
  const vote = group.encode(group.multiply(masks, decodeTrusted(group, concat(plaintexts))));
  const place = { card: card.id, previous: null };
  const witnesses = [
    r,
    ...bitWitnesses(
      r,
      values.filter((value) => typeof value === 'number'),
    ),
  ];
  const proof = prove(group, ballotStatement(election, style, place, vote), witnesses, random);
  const unsigned = { ...place, vote: toBase64Url(vote), proof: toBase64Url(proof) };
  const signature = voterKeys.sign(privateKey, linkBallotMessage(election.fingerprint, unsigned), random);
  return { ...unsigned, signature: toBase64Url(signature) };
}
