/** A ballot's form, and the statement that its proof is about. */
import * as z from 'zod';
import { fromBase64Url, split } from '../../crypto/bytes.ts';
import { ED25519_SIGNATURE_LENGTH } from '../../crypto/ed25519.ts';
import { hashHex, labelled } from '../../crypto/hash.ts';
import type { Equation, Statement, Term } from '../../crypto/preimage-proof.ts';
import { X25519_KEY_LENGTH } from '../../crypto/sealing.ts';
import { MAX_GUARDIANS } from '../../election/definition.ts';
import type { CodeElection } from '../../election/election.ts';
import { styleOf } from '../../election/layout.ts';
import { GuardianId } from '../../election/manifest.ts';
import type { PublicCard } from '../../election/public-card.ts';
import { at } from '../../lists.ts';
import { base64, CardId } from '../../schema.ts';
import { trackerOfOnion, type OnionBallot } from '../cast-or-audit/onion-ballot.ts';

export const Ballot = z.strictObject({
  card: CardId,
  /** `a`, then `b_s` for each element. */
  vote: base64(),
  /** `c`, then `d_i` for each slot: the encrypted partial return codes. */
  codes: base64(),
  proof: base64(),
  replyKey: base64(X25519_KEY_LENGTH),
  signature: base64(),
});
export type Ballot = z.infer<typeof Ballot>;

export const Lock = z.strictObject({ guardian: GuardianId, signature: base64(ED25519_SIGNATURE_LENGTH) });
export type Lock = z.infer<typeof Lock>;

/** A ballot as the board holds it. */
export const ConfirmedBallot = z.strictObject({
  ballot: Ballot,
  locks: z.array(Lock).max(MAX_GUARDIANS),
  confirmation: base64(ED25519_SIGNATURE_LENGTH),
});
export type ConfirmedBallot = z.infer<typeof ConfirmedBallot>;

type Unsigned = Omit<Ballot, 'signature'>;

const signedParts = ({ vote, codes, proof, replyKey }: Unsigned): Uint8Array[] =>
  [vote, codes, proof, replyKey].map(fromBase64Url);

export function ballotMessage(fingerprint: string, ballot: Unsigned): Uint8Array {
  return labelled('vote', fingerprint, ballot.card, ...signedParts(ballot));
}

export function trackerOf(fingerprint: string, ballot: Ballot | OnionBallot): string {
  if ('onion' in ballot) return trackerOfOnion(fingerprint, ballot);
  return hashHex('tracker', fingerprint, ballot.card, ...signedParts(ballot), fromBase64Url(ballot.signature));
}

/** The witnesses, by number: the vote's randomness, the card's exponent, `w = -r·k`, and the codes' randomness. */
export const WITNESS = { r: 0, k: 1, w: 2, rPrime: 3 } as const;
export const WITNESS_SIZES: Statement['witnesses'] = ['short', 'full', 'full', 'short'];

/**
 * The voter knows the randomness, and for each element the partial return codes are its options to the power `k`.
 * `vote` and `codes` must have the style's lengths.
 */
export function ballotStatement(
  election: CodeElection,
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
