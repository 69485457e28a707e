/** Keeps one election moving. Every decision is made again under the board's lock, so each replica may run one. */
import type { UnsignedEntry } from '@tabella/shared/board/entries';
import { restoredTooLate } from '@tabella/shared/board/restorations';
import { phaseOf, type BoardState } from '@tabella/shared/board/state';
import { toInstant } from '@tabella/shared/schema';
import { awaitedParties } from '@tabella/shared/tally/trip-wires/state';
import { Jobs } from '@tabella/service/queues';
import { scheduleAwaitsApproval } from '../accounts/schedule.ts';
import type { Services } from '../context.ts';
import type { HostedElection } from '../hosted-election.ts';

/**
 * What the clock alone makes due. An election whose time has passed opens and closes at once, with an empty box. But
 * where a restore has lost votes that could not be cast again, only officials close it.
 */
export function scheduledEntry(state: BoardState, now: number): UnsignedEntry | undefined {
  const at = toInstant(now);
  const phase = phaseOf(state);
  if (at >= state.closesAt && restoredTooLate(state)) return undefined;
  if (phase === 'ready' && awaitedParties(state).length === 0 && at >= (state.manifest.opensAt ?? state.closesAt))
    return { type: 'opened', body: { at } };
  return phase === 'open' && at >= state.closesAt ? { type: 'closed', body: { at, byOfficial: false } } : undefined;
}

const ROUTINE_JOBS = ['schedule', 'refresh', 'erase spent keystores'];

export class Conductor {
  /** The errors of the count's jobs that failed when they last ran. */
  readonly countErrors = new Map<string, unknown>();
  readonly #hosted: HostedElection;
  readonly #db: Services['db'];
  readonly #jobs: Jobs;

  constructor(hosted: HostedElection, { db, log }: Services) {
    this.#db = db;
    this.#hosted = hosted;
    this.#jobs = new Jobs((job, failure) => {
      if (!failure) this.countErrors.delete(job);
      else if (!ROUTINE_JOBS.includes(job)) this.countErrors.set(job, failure.error);
      if (failure && !failure.repeated)
        log.warn({ election: hosted.board.id, job, error: failure.error }, 'Failed; trying again');
      if (!failure && job.startsWith('list')) this.#count();
    });
  }

  /** After a new entry. */
  react(timePassed = false): void {
    const { board, parties } = this.#hosted;
    const over = ['finished', 'stopped'].includes(phaseOf(board.state));
    for (const party of parties.all) {
      if (!over || party.standing.size < board.size) party.nudge();
    }
    if (scheduledEntry(board.state, Date.now())) this.#jobs.start('schedule', () => this.#followSchedule());
    this.#count(timePassed);
  }

  /** Now and then, since time passes and other replicas append. */
  tick(): void {
    const { board, cosignatures } = this.#hosted;
    this.#jobs.start('refresh', async () => {
      await board.refresh();
      this.#jobs.start('erase spent keystores', () => this.#hosted.station.spent.sweep());
      this.react(true);
      await cosignatures.save();
      await cosignatures.load();
    });
  }

  async #followSchedule(): Promise<void> {
    const { board } = this.#hosted;
    if (!(await scheduleAwaitsApproval(this.#db, board.state)))
      await board.post((state) => scheduledEntry(state, Date.now()));
  }

  #count(timePassed = false): void {
    if (['closed', 'counting'].includes(phaseOf(this.#hosted.board.state)))
      this.#hosted.count().moveOn(this.#jobs, timePassed);
  }
}
