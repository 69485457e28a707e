/** The public checks of ballots, in batches. Server, guardians and verifier all run these same ones. */
import { concat, equalBytes, fromBase64Url, piece } from '../../crypto/bytes.ts';
import type { SignatureCheck } from '../../crypto/ed25519.ts';
import { verifyProofs, type ProvenStatement } from '../../crypto/preimage-proof.ts';
import type { Random } from '../../crypto/random.ts';
import { inspectCards, CheckBatch, type BallotFault, type Verdicts } from '../../election/card-checks.ts';
import { authorityOf, guardianNumber } from '../../election/manifest.ts';
import type { PublicCard } from '../../election/public-card.ts';
import { ed25519KeyOf } from '../../election/statements.ts';
import { ballotMessage, trackerOf, type Ballot, type ConfirmedBallot } from '../../format/ballots.ts';
import { at, present } from '../../lists.ts';
import type { ElGamalElection } from '../../tally/shuffle/election.ts';
import { styleOf } from '../../tally/shuffle/layout.ts';
import { ballotStatement } from './ballot.ts';
import { confirmationMessage, lockMessage } from './statements.ts';

const badForm = (message: string): BallotFault => ({ check: 'ballot-form', message });

function provenStatement(election: ElGamalElection, card: PublicCard, ballot: Ballot): ProvenStatement | BallotFault {
  const { group } = election.suite;
  const { elements, slots } = styleOf(election.layout, card.style);
  const [vote, codes] = [fromBase64Url(ballot.vote), fromBase64Url(ballot.codes)];
  const size = group.elementLength;
  if (ballot.card !== card.id) return badForm('The ballot names another card.');
  if (vote.length !== (1 + elements.length) * size || codes.length !== (1 + slots.length) * size) {
    return badForm("The ballot does not have the size of its card's style.");
  }
  if ([vote, codes].some((ciphertext) => equalBytes(piece(ciphertext, size, 0), group.identity))) {
    return badForm('A ciphertext begins with the identity.');
  }
  // The proof's verifier checks every element of its statement. Those of write-ins are in no equation.
  const texts = elements.flatMap((element, index) =>
    element.slots.length === 0 ? [piece(vote, size, index + 1)] : [],
  );
  if (texts.length > 0 && !group.decode(concat(texts))) return badForm('A write-in is outside the group.');
  const statement = ballotStatement(election, card, { vote, codes, replyKey: fromBase64Url(ballot.replyKey) });
  return { statement, proof: fromBase64Url(ballot.proof) };
}

/** Checks each ballot's certificate, form, signature and proof. */
export function checkBallots(
  election: ElGamalElection,
  items: readonly { card: PublicCard; ballot: Ballot }[],
  random: Random,
): Verdicts {
  const { fingerprint, suite } = election;
  const { verdicts, voterKeys } = inspectCards(
    election,
    items.map(({ card }) => card),
    random,
  );
  const signatures = new CheckBatch<SignatureCheck>();
  const proofs = new CheckBatch<ProvenStatement>();
  items.forEach(({ card, ballot }, index) => {
    const proven = verdicts[index] ?? provenStatement(election, card, ballot);
    if ('check' in proven) {
      verdicts[index] = proven;
      return;
    }
    signatures.add(
      index,
      {
        publicKey: at(voterKeys, index),
        message: ballotMessage(fingerprint, ballot),
        signature: fromBase64Url(ballot.signature),
      },
      { check: 'ballot-signature', message: "The ballot is not signed with its card's key." },
    );
    proofs.add(index, proven, {
      check: 'ballot-proof',
      message: "The ballot's proof fails, or an element is outside the group.",
    });
  });
  signatures.settle(verdicts, (checks) => suite.voterKeys.verify(checks, random));
  proofs.settle(verdicts, (checks) => verifyProofs(suite.group, checks, random).map((refusal) => !refusal));
  return verdicts;
}

export interface BallotOnBoard {
  readonly card: PublicCard;
  readonly confirmed: ConfirmedBallot;
  /** The caller ran `checkBallots` on exactly this ballot before. */
  readonly ballotChecked?: boolean;
}

/** Checks each ballot, that a quorum of guardians locked its card to it, and that its voter confirmed it. */
export function checkConfirmedBallots(
  election: ElGamalElection,
  items: readonly BallotOnBoard[],
  random: Random,
): Verdicts {
  const { fingerprint, manifest } = election;
  const unchecked = items
    .filter((item) => !item.ballotChecked)
    .map(({ card, confirmed }) => ({ card, ballot: confirmed.ballot }));
  const ballotVerdicts = checkBallots(election, unchecked, random).reverse();
  const verdicts: Verdicts = items.map((item) => (item.ballotChecked ? undefined : ballotVerdicts.pop()));

  const signatures = new CheckBatch<SignatureCheck>();
  items.forEach(({ card, confirmed: { ballot, locks, confirmation } }, index) => {
    const numbers = locks.map(({ guardian }) => guardianNumber(guardian));
    const inOrder = numbers.every((number, position) => number > (numbers[position - 1] ?? 0));
    if (
      locks.length !== manifest.quorum ||
      !inOrder ||
      locks.some(({ guardian }) => !authorityOf(manifest, guardian))
    ) {
      verdicts[index] ??= {
        check: 'ballot-locks',
        message: `It needs locks by ${manifest.quorum} different guardians, in order.`,
      };
      return;
    }
    const vote = { fingerprint, card: card.id, tracker: trackerOf(fingerprint, ballot) };
    for (const { guardian, signature } of locks) {
      const publicKey = ed25519KeyOf(present(authorityOf(manifest, guardian), 'guardian'));
      signatures.add(
        index,
        { publicKey, message: lockMessage(vote, guardian), signature: fromBase64Url(signature) },
        { check: 'ballot-locks', message: `The lock of ${guardian} is not for this card and tracker.` },
      );
    }
    signatures.add(
      index,
      { publicKey: card.confirmationKey, message: confirmationMessage(vote), signature: fromBase64Url(confirmation) },
      { check: 'ballot-confirmation', message: "The ballot was not confirmed with its card's confirmation code." },
    );
  });
  signatures.settle(verdicts, (checks) => election.backend.verifyEd25519(checks, random));
  return verdicts;
}
