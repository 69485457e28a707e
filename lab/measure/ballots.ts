/** A voter's device at work, with the code that the voting page runs, and no network. */
import { signOnion } from '@tabella/shared/casting/cast-or-audit/onion-ballot';
import { BallotBuilder, slotOptions } from '@tabella/shared/casting/return-codes/ballot-builder';
import type { Marks } from '@tabella/shared/contests/common/marks';
import { blankChoice, marksOf } from '@tabella/shared/contests/contest';
import { portableBackend } from '@tabella/shared/crypto/backend';
import { fromBase64Url, fromLittleEndian } from '@tabella/shared/crypto/bytes';
import { openKeystore, type KeystoreContents } from '@tabella/shared/crypto/keystore';
import type { Random } from '@tabella/shared/crypto/random';
import { checkCards } from '@tabella/shared/election/card-checks';
import type { Election, ElectionSetup } from '@tabella/shared/election/election';
import { decodeCard, type PublicCard } from '@tabella/shared/election/public-card';
import { loginMessage } from '@tabella/shared/election/statements';
import { startSecrets } from '@tabella/shared/election/typed-codes';
import { tallyOf, type ByTally } from '@tabella/shared/format/schemes';
import type { SuiteName } from '@tabella/shared/format/suites';
import { at, present } from '@tabella/shared/lists';
import { accepted, fail } from '@tabella/shared/refusal';
import { elGamalElectionOf } from '@tabella/shared/tally/shuffle/election';
import { styleOf } from '@tabella/shared/tally/shuffle/layout';
import { onionElectionOf } from '@tabella/shared/tally/trip-wires/election';
import { ONION_SEED_LENGTH, prepareBallot } from '@tabella/shared/tally/trip-wires/onion/ballot-onion';
import { encodePlaintext } from '@tabella/shared/tally/trip-wires/onion/plaintext';
import { SAMPLE_CHOICES, type SampleElection } from './sample.ts';

export interface BallotFigures {
  readonly suite: SuiteName;
  /** From the start code to a signed log-in. */
  readonly unlockMs: number;
  /** What does not depend on the choices. */
  readonly aheadMs: number;
  /** All the rest, for a voter who picks and sends at once. */
  readonly finishMs: number;
  /** As it is sent, in JSON. */
  readonly bytes: number;
}

interface Voting {
  readonly election: Election;
  ahead(card: PublicCard, keystore: KeystoreContents, random: Random): (marks: Marks[]) => object;
}

const VOTING: ByTally<(setup: ElectionSetup) => Voting> = {
  shuffle(setup) {
    const election = elGamalElectionOf(setup, portableBackend);
    return {
      election,
      ahead(card, { privateKey, exponent }, random) {
        const builder = new BallotBuilder(election, { card, privateKey, exponent: fromLittleEndian(exponent) }, random);
        for (const layout of styleOf(election.layout, card.style).contests) {
          const blank = accepted(marksOf(layout.contest, blankChoice(layout.contest)));
          for (const option of slotOptions(layout, blank)) builder.prepareOption(option);
        }
        return (marks) => builder.release(marks).ballot;
      },
    };
  },
  'trip-wires'(setup) {
    const election = onionElectionOf(setup, portableBackend);
    return {
      election,
      ahead(card, { privateKey }, random) {
        const wrap = prepareBallot(election.kem, election.routeOf(card), card.id, random(ONION_SEED_LENGTH));
        return (marks) =>
          signOnion(election, card.id, wrap(encodePlaintext(setup.manifest.contests, marks)), privateKey, random);
      },
    };
  },
};

/** Timed once, with no warm-up, since that is how a voter meets it. */
export function makeBallot(sample: SampleElection, random: Random): { ballot: object; figures: BallotFigures } {
  const { manifest } = sample.setup;
  const start = performance.now();
  const { keystorePassword } = startSecrets(manifest.id, sample.startCode);
  const keystore = accepted(openKeystore(fromBase64Url(sample.keystore), keystorePassword));
  const { election, ahead } = VOTING[tallyOf(manifest)](sample.setup);
  const card = present(decodeCard(fromBase64Url(sample.card)), 'card');
  const [fault] = checkCards(election, [card], random);
  if (fault) fail('invalid-card', fault.message);
  election.suite.voterKeys.sign(keystore.privateKey, loginMessage(election.fingerprint, card.id, ''), random);
  const unlocked = performance.now();
  const finish = ahead(card, keystore, random);
  const picked = performance.now();
  const ballot = finish(
    manifest.contests.map((contest, index) => accepted(marksOf(contest, at(SAMPLE_CHOICES, index)))),
  );
  const times = { unlockMs: unlocked - start, aheadMs: picked - unlocked, finishMs: performance.now() - picked };
  return { ballot, figures: { suite: manifest.suite, ...times, bytes: JSON.stringify(ballot).length } };
}
