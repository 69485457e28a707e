/** Asks every guardian at once for its part of a voter's codes. Voters who ask at the same time share a request. */
import { GUARDIAN_ROUTES, MAX_BALLOTS_PER_CALL, type AskedBallot } from '@tabella/shared/api/party';
import type { Clock } from '@tabella/shared/clock';
import { toBase64Url } from '@tabella/shared/crypto/bytes';
import type { Answer, Finalisation } from '@tabella/shared/format/answers';
import { at } from '@tabella/shared/lists';
import { batched } from '@tabella/shared/queues';
import { isRefusal, messageOf, refuse, type Refusal } from '@tabella/shared/refusal';
import type { Board } from '../../board/board.ts';
import type { RemoteParty } from '../../parties/election-parties.ts';

export interface Replies<T> {
  readonly given: T[];
  readonly refusals: Refusal[];
}

/**
 * One of a quorum's answers may be wrong, and only the voter's device can tell. So the others get a moment too, and
 * much longer when a voter asks again: a quick cheat must not shut out a slow honest guardian.
 */
const GRACE_MS = { first: 1500, again: 20_000 };
export type Attempt = keyof typeof GRACE_MS;
const DEADLINE_MS = 60_000;
const GROUPING = { size: MAX_BALLOTS_PER_CALL, atOnce: 1 };

export class ReturnCodeCollector {
  readonly #board: Board;
  readonly #clock: Clock;
  readonly #guardians: {
    readonly id: string;
    readonly answer: (sent: AskedBallot) => Promise<Answer | Refusal>;
    readonly finalise: (card: string) => Promise<Finalisation | Refusal>;
  }[];

  constructor(board: Board, guardians: readonly RemoteParty[], clock: Clock) {
    const params = { election: board.id };
    this.#board = board;
    this.#clock = clock;
    this.#guardians = guardians.map((remote) => ({
      id: remote.party.id,
      answer: batched(GROUPING, async (ballots: AskedBallot[]) => {
        // For a new reply key, a guardian must also know which ballots are confirmed.
        const size = ballots.some(({ resumption }) => resumption) ? board.size : board.sizeToJudgeCards;
        const { answers } = await remote.ask((call) => call(GUARDIAN_ROUTES.answer, params, { size, ballots }));
        return answers;
      }),
      finalise: batched(GROUPING, async (cards: string[]) => {
        const { finalisations, standing } = await remote.ask((call) =>
          call(GUARDIAN_ROUTES.finalise, params, { size: board.size, cards }),
        );
        await remote.noteStatus(standing);
        return finalisations;
      }),
    }));
  }

  answers(
    asked: Omit<AskedBallot, 'table'>,
    tables: readonly Uint8Array[],
    attempt: Attempt,
  ): Promise<Replies<Answer>> {
    return this.#gather(
      attempt,
      this.#guardians.map(({ answer }, index) => answer({ ...asked, table: toBase64Url(at(tables, index)) })),
    );
  }

  /** The card's ballot must be committed. */
  finalisations(card: string, attempt: Attempt): Promise<Replies<Finalisation>> {
    return this.#gather(
      attempt,
      this.#guardians.map(({ finalise }) => finalise(card)),
    );
  }

  #gather<T extends { guardian: string }>(
    attempt: Attempt,
    asked: readonly Promise<T | Refusal>[],
  ): Promise<Replies<T>> {
    const { quorum } = this.#board.state.manifest;
    const replies: (T | Refusal | undefined)[] = asked.map(() => undefined);
    const given = (): T[] => replies.flatMap((reply) => (reply && !isRefusal(reply) ? [reply] : []));
    return new Promise((resolve) => {
      const finish = (): void => {
        for (const cancel of timers) cancel();
        resolve({ given: given(), refusals: replies.filter(isRefusal) });
      };
      const timers = [this.#clock.after(DEADLINE_MS, finish)];
      asked.forEach(async (question, index) => {
        const reply = await question.catch((error: unknown) => refuse('unavailable', messageOf(error)));
        const own = isRefusal(reply) || reply.guardian === at(this.#guardians, index).id;
        replies[index] = own ? reply : refuse('unavailable', "A guardian answered in another's name.");
        if (!replies.includes(undefined)) finish();
        else if (given().length === quorum) timers.push(this.#clock.after(GRACE_MS[attempt], finish));
      });
    });
  }
}
