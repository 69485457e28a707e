/** The public checks of ballots by link, in batches. Server, registrar, guardians and verifier all run these same ones. */
import { equalBytes, fromBase64Url, piece } from '../../crypto/bytes.ts';
import type { SignatureCheck } from '../../crypto/ed25519.ts';
import { proofLength, verifyProofs, type ProvenStatement } from '../../crypto/preimage-proof.ts';
import type { Random } from '../../crypto/random.ts';
import { CheckBatch, inspectCards, type BallotFault, type Verdicts } from '../../election/card-checks.ts';
import type { Election } from '../../election/election.ts';
import type { PublicCard } from '../../election/public-card.ts';
import { ed25519KeyOf } from '../../election/statements.ts';
import { linkBallotMessage, trackerOf, type LinkBallot, type LockedBallot } from '../../format/ballots.ts';
import { at, chunks } from '../../lists.ts';
import type { ElGamalElection } from '../../tally/shuffle/election.ts';
import { styleOf } from '../../tally/shuffle/layout.ts';
import { ballotStatement, lockMessage } from './ballot.ts';

export interface BallotOfCard {
  readonly card: PublicCard;
  readonly ballot: LinkBallot;
}

const badForm = (message: string): BallotFault => ({ check: 'ballot-form', message });

function provenStatement(election: ElGamalElection, { card, ballot }: BallotOfCard): ProvenStatement | BallotFault {
  const { group } = election.suite;
  const [vote, size] = [fromBase64Url(ballot.vote), group.elementLength];
  if (ballot.card !== card.id) return badForm('The ballot names another card.');
  const style = styleOf(election.layout, card.style);
  if (vote.length !== (1 + style.elements.length) * size)
    return badForm("The ballot does not have the size of its card's style.");
  if (equalBytes(piece(vote, size, 0), group.identity)) return badForm('The ciphertext begins with the identity.');
  // The proof's verifier checks `a`. The elements of mixed contests are in no equation.
  if (!group.decode(vote.subarray(size))) return badForm('An element is outside the group.');
  const [statement, proof] = [ballotStatement(election, style, ballot, vote), fromBase64Url(ballot.proof)];
  return proof.length === proofLength(group, statement)
    ? { statement, proof }
    : badForm("The proof does not have the size of its card's style.");
}

function checkTogether(election: ElGamalElection, items: readonly BallotOfCard[], random: Random): Verdicts {
  const { fingerprint, suite } = election;
  const cards = items.map(({ card }) => card);
  const { verdicts, voterKeys } = inspectCards(election, cards, random);
  const [signatures, proofs] = [new CheckBatch<SignatureCheck>(), new CheckBatch<ProvenStatement>()];
  items.forEach((item, index) => {
    const proven = verdicts[index] ?? provenStatement(election, item);
    if ('check' in proven) {
      verdicts[index] = proven;
      return;
    }
    const [message, signature] = [linkBallotMessage(fingerprint, item.ballot), fromBase64Url(item.ballot.signature)];
    signatures.add(
      index,
      { publicKey: at(voterKeys, index), message, signature },
      { check: 'ballot-signature', message: "The ballot is not signed with its card's key." },
    );
    proofs.add(index, proven, {
      check: 'ballot-proof',
      message: "The ballot's proof fails, or its first element is outside the group.",
    });
  });
  signatures.settle(verdicts, (checks) => suite.voterKeys.verify(checks, random));
  proofs.settle(verdicts, (checks) => verifyProofs(suite.group, checks, random).map((refusal) => !refusal));
  return verdicts;
}

/** Checking takes many times a proof's length in memory, so ballots with many bits are checked a few at a time. */
const PROOF_LENGTH_AT_ONCE = 1_000_000;

/** Checks each ballot's certificate, form, signature and proof. */
export function checkLinkBallots(election: ElGamalElection, items: readonly BallotOfCard[], random: Random): Verdicts {
  const longest = items.reduce((most, { ballot }) => Math.max(most, ballot.proof.length), 1);
  return chunks(items, Math.ceil(PROOF_LENGTH_AT_ONCE / longest)).flatMap((part) =>
    checkTogether(election, part, random),
  );
}

/** All that the registrar checks of a ballot on the board, since it checked the rest before it signed the lock. */
export function checkLocks(
  { fingerprint, manifest, backend }: Election,
  items: readonly LockedBallot[],
  random: Random,
): Verdicts {
  const publicKey = ed25519KeyOf(manifest.authorities.registrar);
  const checks = items.map(({ ballot, lock }) => ({
    publicKey,
    message: lockMessage(fingerprint, ballot.card, trackerOf(fingerprint, ballot)),
    signature: fromBase64Url(lock),
  }));
  const fault: BallotFault = { check: 'ballot-locks', message: 'The registrar did not lock this ballot.' };
  return backend.verifyEd25519(checks, random).map((holds) => (holds ? undefined : fault));
}

export function checkLockedBallots(
  election: ElGamalElection,
  items: readonly (BallotOfCard & LockedBallot)[],
  random: Random,
): Verdicts {
  const ofLocks = checkLocks(election, items, random);
  return checkLinkBallots(election, items, random).map((fault, index) => fault ?? ofLocks[index]);
}
