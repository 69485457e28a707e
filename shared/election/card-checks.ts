/** The public checks of cards, in batches, and what the checks of ballots build on. */
import type { SignatureCheck } from '../crypto/ed25519.ts';
import type { Random } from '../crypto/random.ts';
import { at } from '../lists.ts';
import { isRefusal } from '../refusal.ts';
import type { Election } from './election.ts';
import { readCardCertificate, type PublicCard } from './public-card.ts';

export interface BallotFault {
  readonly check: 'card' | 'ballot-form' | 'ballot-signature' | 'ballot-proof' | 'ballot-locks' | 'ballot-confirmation';
  readonly message: string;
}

/** One for each item of a batch: undefined if it passed. */
export type Verdicts = (BallotFault | undefined)[];

/** Collects checks of one kind from a whole batch, to run them at once. */
export class CheckBatch<Check> {
  readonly #items: { index: number; check: Check; fault: BallotFault }[] = [];

  add(index: number, check: Check, fault: BallotFault): void {
    this.#items.push({ index, check, fault });
  }

  settle(verdicts: Verdicts, verify: (checks: Check[]) => boolean[]): void {
    const open = this.#items.filter(({ index }) => !verdicts[index]);
    const passed = verify(open.map(({ check }) => check));
    open.forEach(({ index, fault }, position) => {
      if (!at(passed, position)) verdicts[index] ??= fault;
    });
  }
}

/** The verdicts, and the voter's key of each card that passed. */
export function inspectCards(
  election: Election,
  cards: readonly PublicCard[],
  random: Random,
): { verdicts: Verdicts; voterKeys: Uint8Array[] } {
  const signatures = new CheckBatch<SignatureCheck>();
  const voterKeys: Uint8Array[] = [];
  const verdicts: Verdicts = cards.map((card, index) => {
    // Only a card with code tables has a use for a key, and the fold holds each card to its scheme's number of tables.
    if (card.tables.length > 0 ? !election.suite.isCardKey(card.key) : card.key.length > 0) {
      return { check: 'card', message: "The card's key is the identity, or outside the group." };
    }
    const certificate = readCardCertificate(election, card);
    if (isRefusal(certificate)) return { check: 'card', message: certificate.message };
    voterKeys[index] = certificate.voterKey;
    signatures.add(index, certificate.signature, {
      check: 'card',
      message: 'The registrar did not sign the certificate.',
    });
    return undefined;
  });
  signatures.settle(verdicts, (checks) => election.backend.verifyEd25519(checks, random));
  return { verdicts, voterKeys };
}

export function checkCards(election: Election, cards: readonly PublicCard[], random: Random): Verdicts {
  return inspectCards(election, cards, random).verdicts;
}
