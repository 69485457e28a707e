/** A guardian's or an auditor's part in one election. The manifest names the schemes, so their parts are chosen once it arrives. */
import type { BoardedBallot } from '@tabella/shared/board/entries';
import type { BoardState } from '@tabella/shared/board/state';
import { castingOf, tallyOf, type ByCasting, type ByTally } from '@tabella/shared/format/schemes';
import type { BoardFollower, ElectionHandler } from '@tabella/shared/party/board-follower';
import type { Job } from '@tabella/shared/party/jobs';
import { fail } from '@tabella/shared/refusal';
import type { SpillStore } from '@tabella/shared/tasks/spill';
import { OnionBallotChecker } from './casting/cast-or-audit/ballot-checker.ts';
import { ReturnCodeResponder } from './casting/return-codes/responder.ts';
import { CloseSighting } from './close-sighting.ts';
import { extensionSteps, type OwnView } from './closing-steps.ts';
import type { CastingPart, TallyPart } from './scheme-parts.ts';
import { CeremonySecrets } from './tally/shuffle/ceremony-secrets.ts';
import { ShuffleTally } from './tally/shuffle/shuffle-tally.ts';
import { TripWireTally } from './tally/trip-wires/trip-wire-tally.ts';

export class Mixer implements ElectionHandler {
  readonly castings;
  readonly #tallies: ByTally<TallyPart>;
  readonly #follower: BoardFollower;
  readonly #closeSighting: CloseSighting;

  constructor(follower: BoardFollower, spill: SpillStore) {
    const secrets = new CeremonySecrets(follower);
    this.castings = {
      'return-codes': new ReturnCodeResponder(follower, secrets),
      'cast-or-audit': new OnionBallotChecker(follower.party.runner),
    } satisfies ByCasting<CastingPart>;
    this.#tallies = {
      shuffle: new ShuffleTally(follower, secrets),
      'trip-wires': new TripWireTally(follower, spill),
    };
    this.#follower = follower;
    this.#closeSighting = new CloseSighting(follower);
  }

  dueJobs(state: BoardState): Job[] {
    const follower = this.#follower;
    const view: OwnView = {
      id: follower.idIn(state.manifest),
      now: follower.party.clock.now(),
      sawCloseAt: this.#closeSighting.at,
      hasConsent: (subject) => follower.party.consents.has(subject),
    };
    const extensions = extensionSteps(state, view).map(({ closesAt, needs }) => ({
      name: `extend to ${closesAt}`,
      needs,
      run: () => follower.publish(follower.sign(state, { type: 'extension-consent', body: { closesAt } })),
    }));
    return [...extensions, ...this.#tallies[tallyOf(state.manifest)].dueJobs(state, view)];
  }

  async checkBallots(state: BoardState, ballots: BoardedBallot[]): Promise<void> {
    const fault = await this.castings[castingOf(state.manifest)].faultAmong(state, ballots);
    if (fault) fail('invalid-ballot', `The server put a bad ballot on the board. ${fault.message}`);
  }
}
