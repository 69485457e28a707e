/** A ballot's form, and the statement that its proof is about. */
import { split } from '../../crypto/bytes.ts';
import type { Equation, Statement, Term } from '../../crypto/preimage-proof.ts';
import type { PublicCard } from '../../election/public-card.ts';
import { at } from '../../lists.ts';
import type { ElGamalElection } from '../../tally/shuffle/election.ts';
import { styleOf } from '../../tally/shuffle/layout.ts';

/** The witnesses, by number: the vote's randomness, the card's exponent, `w = -r·k`, and the codes' randomness. */
export const WITNESS = { r: 0, k: 1, w: 2, rPrime: 3 } as const;
export const WITNESS_SIZES: Statement['witnesses'] = ['short', 'full', 'full', 'short'];

/**
 * The voter knows the randomness, and for each element the partial return codes are its options to the power `k`.
 * `vote` and `codes` must have the style's lengths.
 */
export function ballotStatement(
  election: ElGamalElection,
  card: Pick<PublicCard, 'id' | 'style' | 'key'>,
  parts: { vote: Uint8Array; codes: Uint8Array; replyKey: Uint8Array },
): Statement {
  const { generator: g, elementLength } = election.suite.group;
  const { r, k, w, rPrime } = WITNESS;
  const [vote, codes] = [split(parts.vote, elementLength), split(parts.codes, elementLength)];
  const equations: Equation[] = [
    { image: [at(vote, 0)], terms: [[g, r]] },
    { image: [card.key], terms: [[g, k]] },
    {
      image: [],
      terms: [
        [at(vote, 0), k],
        [g, w],
      ],
    },
    { image: [at(codes, 0)], terms: [[g, rPrime]] },
  ];
  let nextCode = 1;
  styleOf(election.layout, card.style).elements.forEach(({ number, slots }, index) => {
    if (slots.length === 0) return;
    const masks = slots.map((slot): Term => [at(election.codesKeys, slot.number), rPrime]);
    equations.push({
      image: codes.slice(nextCode, (nextCode += slots.length)),
      terms: [...masks, [at(vote, index + 1), k], [at(election.keys, number), w]],
    });
  });
  return {
    label: 'ballot-proof',
    context: [election.fingerprint, card.id, parts.vote, parts.replyKey],
    witnesses: WITNESS_SIZES,
    equations,
  };
}
