/** What an official does in the dashboard, as a program. */
import { createClient, withHeaders, type Client, type Transport } from '@tabella/shared/api/client';
import { FIRST_ROLL, OFFICIAL_ROUTES, type Oversight } from '@tabella/shared/api/official';
import type { AddressedCard } from '@tabella/shared/api/registrar';
import { awaitsSafeguardConsent } from '@tabella/shared/board/consents';
import { sleep, systemClock, type Clock } from '@tabella/shared/clock';
import type { Definition } from '@tabella/shared/election/definition';
import type { Voter } from '@tabella/shared/election/roll';
import type { PrintedCard } from '@tabella/shared/format/cards';
import { consentsToOpen } from '@tabella/shared/protocol/progress';
import { fail } from '@tabella/shared/refusal';
import { httpTransport } from '@tabella/service/http-transport';

export interface ServerAccess {
  readonly url: string;
  readonly apiToken: string;
  /** For a server in this process, which has no socket and a time of its own. */
  readonly inProcess?: { readonly transport: Transport; readonly clock: Clock };
}

const POLL_MS = { first: 40, most: 500 };
/** With no new entry for this long, something is wrong. */
export const STALLED_MS = 15 * 60_000;
const CARDS_A_PAGE = 500;

export function officialClient({ url, apiToken, inProcess }: ServerAccess): Client {
  return createClient(
    withHeaders(inProcess?.transport ?? httpTransport(url), () => ({ authorization: `Bearer ${apiToken}` })),
  );
}

export { simulatedRoll } from '@tabella/shared/election/simulated-roll';

export const hasEnded = ({ status: { phase } }: Oversight): boolean => phase === 'finished' || phase === 'stopped';

export class SimulatedOfficial {
  readonly id: string;
  readonly call: Client;
  readonly params: { readonly election: string };
  readonly clock: Clock;

  constructor(server: ServerAccess, id: string) {
    this.id = id;
    this.clock = server.inProcess?.clock ?? systemClock;
    this.call = officialClient(server);
    this.params = { election: id };
  }

  /** Its voters are made up, so it accepts whatever safeguards the definition asks for. */
  async create(definition: Definition, voters: Voter[], sample = false, invitedGuardians?: string[]): Promise<void> {
    await this.call(OFFICIAL_ROUTES.create, {}, { id: this.id, definition, voters, sample, invitedGuardians });
    const { status } = await this.call(OFFICIAL_ROUTES.oversee, this.params);
    if (awaitsSafeguardConsent(status))
      await this.call(OFFICIAL_ROUTES.consent, this.params, { subject: 'weak-safeguards' });
  }

  /** Polls until `done`. `watch` sees every answer. */
  async until(what: string, done: (seen: Oversight) => boolean, watch?: (seen: Oversight) => void): Promise<Oversight> {
    let moved = { entries: 0, at: this.clock.elapsed() };
    for (let pause = POLL_MS.first; ; pause = Math.min(POLL_MS.most, pause * 1.2)) {
      const seen = await this.call(OFFICIAL_ROUTES.oversee, this.params);
      watch?.(seen);
      if (done(seen)) return seen;
      const { entries, ceremony } = seen.status;
      if (ceremony.complaint)
        fail(
          'conflict',
          `${ceremony.complaint.author} stopped the ceremony over ${ceremony.complaint.accused}. ${ceremony.complaint.reason}`,
        );
      if (entries !== moved.entries) moved = { entries, at: this.clock.elapsed() };
      // One step of a long count of onions can take longer. There the server says when a party is overdue.
      const working = seen.status.phase === 'counting' && seen.status.onions?.overdue.length === 0;
      if (!working && this.clock.elapsed() - moved.at > STALLED_MS) {
        const troubles = seen.parties.flatMap(({ id, reachable, fault, waiting }) =>
          [reachable ? fault : 'It cannot be reached.', ...waiting.map(({ message }) => message)].flatMap((text) =>
            text ? [`${id}: ${text}`] : [],
          ),
        );
        fail('unavailable', [`Gave up waiting for ${what}.`, ...troubles].join(' '));
      }
      await sleep(this.clock, pause);
    }
  }

  keysMade(watch?: (seen: Oversight) => void): Promise<Oversight> {
    return this.until('the key ceremony', ({ status }) => status.fingerprint !== null, watch);
  }

  cardsIssued(change: string = FIRST_ROLL, watch?: (seen: Oversight) => void): Promise<Oversight> {
    const issued = ({ issuing }: Oversight): boolean =>
      issuing?.changes.some(({ id, stage }) => id === change && (stage === 'ready' || stage === 'erased')) ?? false;
    return this.until('the cards', (seen) => seen.status.fingerprint !== null && issued(seen), watch);
  }

  /** In the roll's order, a page at a time. */
  async *addressedCards(change: string = FIRST_ROLL): AsyncGenerator<AddressedCard> {
    for (let [from, total] = [0, 1]; from < total; from += CARDS_A_PAGE) {
      const page = await this.call(OFFICIAL_ROUTES.cards, { ...this.params, change, from, limit: CARDS_A_PAGE });
      total = page.total;
      yield* page.cards;
    }
  }

  async *cards(change: string = FIRST_ROLL): AsyncGenerator<PrintedCard> {
    for await (const { card } of this.addressedCards(change)) yield card;
  }

  /** With onions, that waits for every backup drill. */
  async open(): Promise<void> {
    await this.until('the backup drills', ({ status }) => status.phase !== 'ready' || !status.onions?.awaited.length);
    await this.call(OFFICIAL_ROUTES.open, this.params, {});
  }

  /** Closes voting, and consents to lists that are too small to hide a vote. */
  async close(watch?: (seen: Oversight) => void): Promise<void> {
    await this.call(OFFICIAL_ROUTES.close, this.params, {});
    const { status } = await this.until('the signed box', (seen) => seen.status.phase !== 'closed', watch);
    // Elsewhere that is for the guardians to decide.
    if (!status.manifest.oneMachine) return;
    for (const consent of consentsToOpen(status)) await this.call(OFFICIAL_ROUTES.consent, this.params, consent);
  }

  /** Closes voting, and waits for the count to end. `guardians` are those who come for it, if they do not run already. */
  async closeAndCount(watch?: (seen: Oversight) => void, guardians?: { count(): Promise<void> }): Promise<Oversight> {
    await this.close(watch);
    const [seen] = await Promise.all([this.until('the result', hasEnded, watch), guardians?.count()]);
    return seen;
  }
}
