import {
  BallotBuilder,
  type BuiltBallot,
  type UnlockedCard,
} from '@tabella/shared/casting/return-codes/ballot-builder';
import { confirmationMessage, type CardVote } from '@tabella/shared/casting/return-codes/statements';
import { marksOf, type Choice } from '@tabella/shared/contests/contest';
import { toBase64Url } from '@tabella/shared/crypto/bytes';
import { systemRandom } from '@tabella/shared/crypto/random';
import { confirmationSigner } from '@tabella/shared/election/typed-codes';
import { trackerOf } from '@tabella/shared/format/ballots';
import type { PrintedCard } from '@tabella/shared/format/cards';
import { at } from '@tabella/shared/lists';
import { accepted } from '@tabella/shared/refusal';
import type { ElGamalElection } from '@tabella/shared/tally/shuffle/election';
import { styleOf } from '@tabella/shared/tally/shuffle/layout';

export interface PreparedVote {
  readonly built: BuiltBallot;
  readonly vote: CardVote;
  readonly confirmation: string;
}

/** The device's share of a vote, done ahead, so that a benchmark times the services alone. */
export function prepareVote(
  election: ElGamalElection,
  voter: UnlockedCard,
  printed: PrintedCard,
  choices: readonly Choice[],
): PreparedVote {
  const { fingerprint, layout } = election;
  const marks = styleOf(layout, printed.style).contests.map(({ contest }, index) =>
    accepted(marksOf(contest, at(choices, index))),
  );
  const built = new BallotBuilder(election, voter, systemRandom).release(marks);
  const vote = { fingerprint, card: printed.id, tracker: trackerOf(fingerprint, built.ballot) };
  const confirmation = confirmationSigner(fingerprint, printed.id, printed.confirmationCode).sign(
    confirmationMessage(vote),
  );
  return { built, vote, confirmation: toBase64Url(confirmation) };
}
