/** Puts checked envelopes on the board. */
import type { Waiting } from '@tabella/shared/api/party';
import { isCountKnown } from '@tabella/shared/board/envelopes';
import type { BoardState } from '@tabella/shared/board/state';
import { present } from '@tabella/shared/lists';
import type { BoardFollower } from '@tabella/shared/party/board-follower';
import type { Job } from '@tabella/shared/party/jobs';
import { serialQueue } from '@tabella/shared/queues';
import { consentTo, isDeclined } from '../cards/roll-consent.ts';
import type { Change } from '../register/changes.ts';
import type { Register } from '../register/register.ts';
import { cardsToRecord, waitingBatches } from './envelope-status.ts';

/** A server that could record envelopes alone could add a paper vote for everyone who abstained. */
function consentToEnvelopes(state: BoardState, change: Change): Waiting {
  const [{ id }, { length }] = [state.manifest, change.revoke];
  return {
    subject: consentTo(state, change).subject,
    message:
      `Voting in "${id}" has closed. Record that an envelope with a paper ballot came from ${length} ${length === 1 ? 'voter' : 'voters'}? ` +
      `Officials may then add their votes, which no proof covers. ${isCountKnown(state) ? 'The online result is known already. ' : ''}` +
      `"tabella registrar roll ${id} --change ${change.id}" lists them.`,
  };
}

export class EnvelopeRecorder {
  readonly #follower: BoardFollower;
  readonly #register: Register;
  readonly #inTurn = serialQueue();

  constructor(follower: BoardFollower, register: Register) {
    this.#follower = follower;
    this.#register = register;
  }

  dueJobs(state: BoardState): Job[] {
    const { party, electionId } = this.#follower;
    return waitingBatches(this.#register, state, (change) => isDeclined(party.consents, electionId, change)).map(
      (change) => ({
        name: `envelopes ${change.id}`,
        needs: party.oneMachine ? undefined : consentToEnvelopes(state, change),
        run: () => this.record(change),
      }),
    );
  }

  /** Needs no state of its own: after a crash, the board shows what is still to do. */
  record(change: Change): Promise<void> {
    const follower = this.#follower;
    return this.#inTurn(async () => {
      const entry = await follower.copy.read((found) => {
        const state = present(found, 'the board');
        const cards = cardsToRecord(this.#register, change, state);
        return cards.length > 0 && follower.sign(state, { type: 'envelopes', body: { cards } });
      });
      if (entry) await follower.publish(entry);
    });
  }
}
