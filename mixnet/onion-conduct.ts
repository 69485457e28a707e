/** A guardian's or an auditor's part in an election with onions. */
import type { Database } from 'lmdb';
import type { BoardedBallot, UnsignedEntry } from '@tabella/shared/board/entries';
import { forgetCards, phaseOf, type BoardState } from '@tabella/shared/board/state';
import { roleOf } from '@tabella/shared/election/manifest';
import { chunks } from '@tabella/shared/lists';
import { fail, RefusedError } from '@tabella/shared/refusal';
import { alarmAbout, MixerWork, type Workplace } from '@tabella/shared/tally/trip-wires/count/mixer-work';
import { smallListAskedAbout, turnsOf, type Fault, type OnionTurn } from '@tabella/shared/tally/trip-wires/state';
import { checkBoarded } from '@tabella/shared/tasks/ballot-tasks';
import type { Conduct, Duty, Seat } from '@tabella/service/seat';
import { boxSteps, extensionSteps, smallListConsent, type Clock } from './next-steps.ts';
import { workplaceOf } from './onion-workplace.ts';

const BALLOTS_A_TASK = 64;

const nameOf = (turn: OnionTurn): string => ('list' in turn ? `${turn.action} list ${turn.list.number}` : turn.action);

export class OnionConduct implements Conduct {
  readonly #seat: Seat;
  readonly #place: Workplace;
  readonly #closeSightings: Database<number, string>;
  /** Long work that the server has not taken yet. */
  readonly #unposted = new Map<string, UnsignedEntry | Fault>();

  constructor(seat: Seat, folder: string) {
    this.#seat = seat;
    this.#place = workplaceOf(seat, folder);
    this.#closeSightings = seat.party.store.table('close-sightings');
  }

  async checkBallots(state: BoardState, ballots: BoardedBallot[]): Promise<void> {
    const parts = chunks(ballots, BALLOTS_A_TASK).map((part) => checkBoarded(state, part, this.#seat.party.runner));
    const fault = (await Promise.all(parts)).flat().find((verdict) => verdict !== undefined);
    if (fault) fail('invalid-ballot', `The server put a bad ballot on the board. ${fault.message}`);
  }

  duties(state: BoardState): Duty[] {
    const { party, electionId } = this.#seat;
    const clock: Clock = {
      id: this.#seat.idIn(state.manifest),
      now: Date.now(),
      sawCloseAt: this.#closeSightings.get(electionId),
      hasConsent: (subject) => party.consents.has(subject),
    };
    const mayExtend = roleOf(clock.id) === 'guardian' && ['ready', 'open'].includes(phaseOf(state));
    const extensions = (mayExtend ? extensionSteps(state, clock) : []).map(({ closesAt, needs }) => ({
      name: `extend to ${closesAt}`,
      needs,
      run: () => this.#post(state, { type: 'extension-consent', body: { closesAt } }),
    }));
    return [...extensions, ...turnsOf(state, clock.id).flatMap((turn) => this.#dutiesFor(state, turn, clock))];
  }

  #dutiesFor(state: BoardState, turn: OnionTurn, clock: Clock): Duty[] {
    const { party, electionId } = this.#seat;
    const duty = { name: nameOf(turn), run: () => this.#take(state, turn, clock.id) };
    switch (turn.action) {
      case 'drill':
        return [party.drillDuty() ?? { ...duty, name: 'attest the drill' }];
      case 'sign-box': {
        const note = () => party.store.write(() => this.#closeSightings.putSync(electionId, Date.now()));
        return boxSteps(state, clock).map(({ action, needs }) =>
          action === 'note-close' ? { name: action, run: note } : { ...duty, needs, promises: true },
        );
      }
      // After a reveal, the auditor's trip wires guard no other mix. So it is a promise too.
      case 'mix':
      case 'reveal':
      case 'list-consent':
      case 'withheld-confirmation':
      case 'release': {
        const small = smallListAskedAbout(state, turn);
        return [{ ...duty, promises: true, needs: small && smallListConsent(state, small) }];
      }
      default:
        return [duty];
    }
  }

  async #take(state: BoardState, turn: OnionTurn, id: string): Promise<void> {
    const { self, log } = this.#seat.party;
    if (state.closed) forgetCards(state);
    const work = new MixerWork(state, { id, identity: self.identity }, this.#place);
    const made = this.#unposted.get(nameOf(turn)) ?? (await work.take(turn));
    this.#unposted.set(nameOf(turn), made);
    if ('check' in made) log.error({ election: this.#seat.electionId, ...made }, 'Stopping the count');
    await this.#post(state, 'check' in made ? alarmAbout(state, made) : made).catch((error: unknown) => {
      // A server that was restored may have lost the parts.
      if (error instanceof RefusedError && error.refusal.refused === 'not-found') this.#unposted.delete(nameOf(turn));
      throw error;
    });
    this.#unposted.delete(nameOf(turn));
  }

  #post(state: BoardState, draft: UnsignedEntry): Promise<void> {
    return this.#seat.publish(this.#seat.sign(state, draft));
  }
}
