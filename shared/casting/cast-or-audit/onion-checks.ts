/** The public checks of cast onions. What lies inside one is not checked: the mix drops whatever does not open. */
import { fromBase64Url } from '../../crypto/bytes.ts';
import type { SignatureCheck } from '../../crypto/ed25519.ts';
import type { Random } from '../../crypto/random.ts';
import { inspectCards, CheckBatch, type Verdicts } from '../../election/card-checks.ts';
import type { PublicCard } from '../../election/public-card.ts';
import { onionTracker, type OnionBallot } from '../../format/ballots.ts';
import { at } from '../../lists.ts';
import type { OnionElection } from '../../tally/trip-wires/election.ts';
import { onionLength } from '../../tally/trip-wires/onion/route.ts';
import { castMessage } from './onion-ballot.ts';

export interface OnionOfCard {
  readonly card: PublicCard;
  readonly ballot: OnionBallot;
}

/** Checks each ballot's certificate, length and signature. */
export function checkOnions(election: OnionElection, items: readonly OnionOfCard[], random: Random): Verdicts {
  const { fingerprint, kem, suite } = election;
  const cards = items.map(({ card }) => card);
  const { verdicts, voterKeys } = inspectCards(election, cards, random);
  const signatures = new CheckBatch<SignatureCheck>();
  items.forEach(({ card, ballot }, index) => {
    const onion = fromBase64Url(ballot.onion);
    if (ballot.card !== card.id)
      verdicts[index] ??= { check: 'ballot-form', message: 'The ballot names another card.' };
    if (onion.length !== onionLength(kem, election.routeOf(card)))
      verdicts[index] ??= { check: 'ballot-form', message: "The onion does not have the size of its card's style." };
    if (verdicts[index]) return;
    const message = castMessage(fingerprint, card.id, onionTracker(fingerprint, card.id, onion));
    signatures.add(
      index,
      { publicKey: at(voterKeys, index), message, signature: fromBase64Url(ballot.signature) },
      { check: 'ballot-signature', message: "The ballot is not signed with its card's key." },
    );
  });
  signatures.settle(verdicts, (checks) => suite.voterKeys.verify(checks, random));
  return verdicts;
}
