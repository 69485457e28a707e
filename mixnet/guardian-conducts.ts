import type { BoardedBallot } from '@tabella/shared/board/entries';
import type { BoardState } from '@tabella/shared/board/state';
import { methodOf, type ByMethod } from '@tabella/shared/election/suite';
import { fail } from '@tabella/shared/refusal';
import type { Conduct, Duty, Seat } from '@tabella/service/seat';
import type { CodeDesk } from './code-desk.ts';
import { GuardianConduct } from './guardian-conduct.ts';
import { OnionConduct } from './onion-conduct.ts';

/** A guardian takes its seat before it has seen the manifest, which says which of its conducts applies. */
export class GuardianConducts implements Conduct {
  readonly #seat: Seat;
  readonly #conducts: ByMethod<Required<Conduct>> & { 'return-codes': GuardianConduct };

  constructor(seat: Seat, folder: string) {
    this.#seat = seat;
    this.#conducts = { 'return-codes': new GuardianConduct(seat), 'trip-wires': new OnionConduct(seat, folder) };
  }

  get desk(): CodeDesk {
    if (this.#seat.copy.provisionalState?.onions) fail('forbidden', 'This election has no return codes.');
    return this.#conducts['return-codes'].desk;
  }

  duties(state: BoardState): Duty[] {
    return this.#conducts[methodOf(state.manifest)].duties(state);
  }

  checkBallots(state: BoardState, ballots: BoardedBallot[]): Promise<void> {
    return this.#conducts[methodOf(state.manifest)].checkBallots(state, ballots);
  }
}
