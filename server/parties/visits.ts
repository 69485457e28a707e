/** Guardians who visit cannot be called. The server knows of them only what their last visit said, to any replica. */
import type { Visit } from '@tabella/shared/api/guardians';
import type { PartyStatus } from '@tabella/shared/api/party';
import type { Clock } from '@tabella/shared/clock';
import { guardiansOf, type Manifest, type Party } from '@tabella/shared/election/manifest';
import { coalesced } from '@tabella/shared/queues';
import { toInstant } from '@tabella/shared/schema';
import type { Db } from '../database/schema.ts';

/** Several visits in a row must be missing. */
const GONE_AFTER_MS = 10_000;
/** After the server itself was down or frozen, everyone seems gone. In this time those who are there visit again. */
const DOUBT_MS = 3000;

export interface LastVisit {
  readonly at: string;
  readonly here: boolean;
  readonly hasLeft: boolean;
  readonly status: PartyStatus | null;
}

export async function noteVisit(db: Db, clock: Clock, election: string, key: string, visit: Visit): Promise<void> {
  const row = { at: toInstant(clock.now()), has_left: visit.leaving === true, status: JSON.stringify(visit.status) };
  await db
    .insertInto('guardian_visits')
    .values({ election, key, ...row })
    .onConflict((conflict) => conflict.columns(['election', 'key']).doUpdateSet(row))
    .execute();
}

/** By Ed25519 key. */
export async function lastVisits(db: Db, clock: Clock, election: string): Promise<Map<string, LastVisit>> {
  const rows = await db.selectFrom('guardian_visits').selectAll().where('election', '=', election).execute();
  return new Map(
    rows.map(({ key, at, has_left: hasLeft, status }) => {
      const here = !hasLeft && Math.abs(clock.now() - Date.parse(at)) < GONE_AFTER_MS;
      return [key, { at, here, hasLeft, status: JSON.parse(status) as PartyStatus | null }];
    }),
  );
}

/** What a page waited for ends with the page. */
export function standingOf(
  visit: LastVisit | undefined,
): Pick<PartyStatus, 'waiting' | 'fault'> & { reachable: boolean } {
  const { here = false, status = null } = visit ?? {};
  return { reachable: here, waiting: here && status ? status.waiting : [], fault: status?.fault ?? null };
}

/** Which of an election's visiting guardians can take a turn, as of the last `refresh`. */
export class Visitors {
  readonly #guardians: readonly Party[];
  readonly #read: () => Promise<Map<string, LastVisit>>;
  readonly #clock: Clock;
  readonly #ready = new Set<string>();
  readonly #awayFrom = new Map<string, number>();

  constructor({ id, authorities }: Manifest, db: Db, clock: Clock) {
    this.#guardians = guardiansOf(authorities);
    this.#read = () => lastVisits(db, clock, id);
    this.#clock = clock;
  }

  /** There, and reporting no fault. */
  isReady(id: string): boolean {
    return this.#ready.has(id);
  }

  isAway(id: string): boolean {
    return this.#clock.elapsed() >= (this.#awayFrom.get(id) ?? Infinity);
  }

  async look(): Promise<{ id: string; name: string; visit: LastVisit | undefined }[]> {
    const visits = await this.#read();
    return this.#guardians.map(({ id, name, keys }) => ({ id, name, visit: visits.get(keys.ed25519) }));
  }

  readonly refresh = coalesced(async () => {
    for (const { id, visit } of await this.look()) {
      if (visit?.here && !visit.status?.fault) {
        this.#ready.add(id);
        this.#awayFrom.delete(id);
      } else {
        const from = this.#clock.elapsed() + (visit?.hasLeft ? 0 : DOUBT_MS);
        this.#ready.delete(id);
        this.#awayFrom.set(id, Math.min(from, this.#awayFrom.get(id) ?? from));
      }
    }
  });
}
