/** Ballots for summed contests from a device that puts in any numbers, and proves them as well as it can. */
import { ballotStatement } from '../casting/link/ballot.ts';
import { concat, toBase64Url } from '../crypto/bytes.ts';
import { prove } from '../crypto/preimage-proof.ts';
import { randomScalar, toScalars } from '../crypto/scalars.ts';
import { linkBallotMessage } from '../format/ballots.ts';
import { styleOf } from '../tally/shuffle/layout.ts';
import { bitWitnesses } from '../tally/sum/statement.ts';

/** `values` has a number for each element of the card, whose contests must all be summed. */
export function ballotOfValues(
  election,
  { card, privateKey },
  values,
  random,
  r = randomScalar(election.suite.group.scalars, random),
) {
  const { group, voterKeys } = election.suite;
  const style = styleOf(election.layout, card.style);
  const keys = [group.generator, ...style.elements.map(({ number }) => election.keys[number])];
  const masks = group.pow(group.decode(concat(keys)), toScalars(group.scalars, [r]));
  const plaintexts = group.powBase(group.generator, toScalars(group.scalars, [0, ...values].map(BigInt)));
  const [vote, place] = [group.encode(group.multiply(masks, plaintexts)), { card: card.id, previous: null }];
  const proof = prove(group, ballotStatement(election, style, place, vote), [r, ...bitWitnesses(r, values)], random);
  const unsigned = { ...place, vote: toBase64Url(vote), proof: toBase64Url(proof) };
  const signature = voterKeys.sign(privateKey, linkBallotMessage(election.fingerprint, unsigned), random);
  return { ...unsigned, signature: toBase64Url(signature) };
}
