import { methodOf, type ByMethod } from '@tabella/shared/election/suite';
import type { Runner } from '@tabella/shared/tasks/runner';
import type { Board } from './board/board.ts';
import { Cosignatures } from './board/cosignatures.ts';
import { Conductor } from './conduct/conductor.ts';
import type { Count } from './conduct/count.ts';
import { OnionCount } from './conduct/onion-count.ts';
import { ProvenCount } from './conduct/proven-count.ts';
import type { Services } from './context.ts';
import { ElectionParties } from './parties/election-parties.ts';
import { CatchingUp } from './recovery/catching-up.ts';
import type { Copies } from './recovery/copies.ts';
import { OnionBox } from './voting/onion-box.ts';
import { PollingStation } from './voting/polling-station.ts';

const COUNTS: ByMethod<new (hosted: HostedElection, runner: Runner) => Count> = {
  'return-codes': ProvenCount,
  'trip-wires': OnionCount,
};

/** One election on this server. All that it holds in memory can be made again from the database. */
export class HostedElection {
  readonly board: Board;
  readonly cosignatures: Cosignatures;
  readonly parties: ElectionParties;
  readonly station: PollingStation;
  /** Takes the ballots in place of the station, if they are onions. */
  readonly onionBox: OnionBox | undefined;
  readonly conductor: Conductor;
  readonly catchingUp: CatchingUp;
  readonly #services: Services;
  #count: Count | undefined;

  /** The board must be loaded. */
  constructor(board: Board, services: Services, copies: Copies) {
    this.board = board;
    this.#services = services;
    this.cosignatures = new Cosignatures(board, services.db);
    this.parties = new ElectionParties(board, this.cosignatures, services.links);
    this.station = new PollingStation(this, services);
    this.onionBox = board.state.onions && new OnionBox(this, services);
    this.conductor = new Conductor(this, services);
    this.catchingUp = new CatchingUp(board, services, copies);
    board.mayAppend = () => this.catchingUp.mayAppend();
    board.onEntry = () => this.conductor.react();
  }

  /** For an election that has closed. */
  count(): Count {
    if (this.#count?.state !== this.board.state)
      this.#count = new COUNTS[methodOf(this.board.state.manifest)](this, this.#services.runner);
    return this.#count;
  }
}
