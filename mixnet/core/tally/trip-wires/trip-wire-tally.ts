/** A guardian's or an auditor's part in a count with trip wires. `turnsOf` says what is due from whom; this adds what waits for a clock, a consent or a drill. */
import type { UnsignedEntry } from '@tabella/shared/board/entries';
import { forgetCards, type BoardState } from '@tabella/shared/board/state';
import type { BoardFollower } from '@tabella/shared/party/board-follower';
import { CloseSighting } from '@tabella/shared/party/close-sighting';
import type { Job } from '@tabella/shared/party/jobs';
import { smallListConsent } from '@tabella/shared/party/questions';
import { RefusedError } from '@tabella/shared/refusal';
import { alarmAbout, MixerWork, type Workplace } from '@tabella/shared/tally/trip-wires/count/mixer-work';
import { smallListAskedAbout, turnsOf, type MixerFault, type OnionTurn } from '@tabella/shared/tally/trip-wires/state';
import type { SpillStore } from '@tabella/shared/tasks/spill';
import type { TallyPart } from '../../scheme-parts.ts';
import { boxSteps, type OwnView } from '../../steps/closing-steps.ts';
import { workplaceOf } from './workplace.ts';

const nameOf = (turn: OnionTurn): string => ('list' in turn ? `${turn.action} list ${turn.list.number}` : turn.action);

export class TripWireTally implements TallyPart {
  readonly #follower: BoardFollower;
  readonly #place: Workplace;
  readonly #closeSighting: CloseSighting;
  /** Long work that the server has not taken yet. */
  readonly #unposted = new Map<string, UnsignedEntry | MixerFault>();

  constructor(follower: BoardFollower, spill: SpillStore) {
    this.#follower = follower;
    this.#place = workplaceOf(follower, spill);
    this.#closeSighting = new CloseSighting(follower);
  }

  dueJobs(state: BoardState, view: OwnView): Job[] {
    return turnsOf(state, view.id).flatMap((turn) => this.#jobsFor(state, turn, view));
  }

  #jobsFor(state: BoardState, turn: OnionTurn, view: OwnView): Job[] {
    const job = { name: nameOf(turn), run: () => this.#take(state, turn, view.id) };
    switch (turn.action) {
      case 'drill':
        return [this.#follower.party.drillJob() ?? { ...job, name: 'attest the drill' }];
      case 'sign-box': {
        const note = () => this.#closeSighting.note();
        return boxSteps(state, view).map(({ action, needs }) =>
          action === 'note-close' ? { name: action, run: note } : { ...job, needs, needsIntactStore: true },
        );
      }
      // After a reveal, the auditor's trip wires guard no other mix. So it is a promise too.
      case 'mix':
      case 'reveal':
      case 'list-consent':
      case 'withheld-confirmation':
      case 'release': {
        const small = smallListAskedAbout(state, turn);
        return [{ ...job, needsIntactStore: true, needs: small && smallListConsent(state, small) }];
      }
      default:
        return [job];
    }
  }

  async #take(state: BoardState, turn: OnionTurn, id: string): Promise<void> {
    const { self, log } = this.#follower.party;
    if (state.closed) forgetCards(state);
    const work = new MixerWork(state, { id, identity: self.identity }, this.#place);
    const made = this.#unposted.get(nameOf(turn)) ?? (await work.take(turn));
    this.#unposted.set(nameOf(turn), made);
    if ('check' in made) log.error({ election: this.#follower.electionId, ...made }, 'Stopping the count');
    await this.#post(state, 'check' in made ? alarmAbout(state, made) : made).catch((error: unknown) => {
      // A server that was restored may have lost the parts.
      if (error instanceof RefusedError && error.refusal.refused === 'not-found') this.#unposted.delete(nameOf(turn));
      throw error;
    });
    this.#unposted.delete(nameOf(turn));
  }

  #post(state: BoardState, draft: UnsignedEntry): Promise<void> {
    return this.#follower.publish(this.#follower.sign(state, draft));
  }
}
