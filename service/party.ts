/** What guardians, auditors and the registrar have in common: they serve one voting server, and follow its boards. */
import { createClient, type Client } from '@tabella/shared/api/client';
import { PARTY_ROUTES, type PartyStatus } from '@tabella/shared/api/party';
import { cosignCheckpoint } from '@tabella/shared/board/checkpoint';
import type { PublicKeys } from '@tabella/shared/crypto/identity';
import { fail } from '@tabella/shared/refusal';
import type { Runner } from '@tabella/shared/tasks/runner';
import { Api } from './api.ts';
import { drillDuty } from './backup/drill.ts';
import { Consents, trustSubject } from './consents.ts';
import { httpTransport } from './http-transport.ts';
import type { Self } from './key-file.ts';
import { listen, type Running } from './listen.ts';
import { createLogger } from './logger.ts';
import { MemoryLoss } from './memory-loss.ts';
import type { Reading } from './metrics.ts';
import { addOperations } from './operations.ts';
import { takeOwnFolder, type ServiceSettings } from './own-folder.ts';
import { PartyStore } from './party-store.ts';
import { addRecoveryRoutes } from './recovery-routes.ts';
import { Seat, type Conduct, type PartyContext } from './seat.ts';
import { checkSignedRequest, signedHeaders } from './signed-requests.ts';
import { createWorkerPool } from './worker-pool.ts';

export interface PartySettings extends ServiceSettings {
  readonly serverUrl: string;
}

export interface Party<C extends Conduct> extends PartyContext {
  /** Routes with access `authority` are open to the trusted server alone. */
  readonly api: Api;
  seat(electionId: string): Seat<C>;
}

export interface PartyRole<C extends Conduct> {
  readonly role: 'guardian' | 'auditor' | 'registrar';
  conductFor(seat: Seat): C;
  addRoutes(party: Party<C>): void;
  /** Lets some tasks run elsewhere than on this process's threads. */
  readonly wrapRunner?: ((threads: Runner, self: Self) => Promise<Runner & { close(): Promise<void> }>) | undefined;
}

/** Consents and clocks change without any new entry, and a failed duty is tried again. */
const REVIEW_EVERY_MS = 1000;

/** The server's keys are whatever answers at its address, once the operator trusts them. */
function connectToServer(url: string, self: Self, consents: Consents): { keys(): Promise<PublicKeys>; client: Client } {
  const transport = httpTransport(url);
  let trusted: PublicKeys | undefined;

  async function keys(): Promise<PublicKeys> {
    if (trusted) return trusted;
    const found = await createClient(transport)(PARTY_ROUTES.identity, {});
    const subject = trustSubject('server', found.keys);
    if (consents.has(subject)) return (trusted = found.keys);
    await consents.setWaiting('/server', [
      {
        subject,
        message: `Trust "${found.name}" at ${url} as the server? Compare the fingerprint with its operator first.`,
      },
    ]);
    return fail('needs-consent', `The operator of ${self.name} has not approved this server.`);
  }

  const client = createClient(async (request) => {
    // Reading needs no signature, but a busy server lets a signed reader through.
    const recipient = request.method === 'GET' ? trusted : await keys();
    const signature = recipient && signedHeaders(self.identity, recipient, request);
    return transport({ ...request, headers: { ...request.headers, ...signature } });
  });
  return { keys, client };
}

export function standingOf(seat: Seat): PartyStatus {
  const { copy, party, electionId } = seat;
  const manifest = copy.provisionalState?.manifest;
  const cosigner = manifest &&
    party.self.role !== 'registrar' &&
    !party.memoryLoss.unsettled && { id: seat.idIn(manifest), signer: party.self.identity.ed25519 };
  return {
    size: copy.size,
    cosignature: cosigner ? cosignCheckpoint(electionId, copy, cosigner, Date.now()) : null,
    waiting: seat.waiting.slice(0, 100),
    fault: seat.fault,
  };
}

function partyReadings(seats: ReadonlyMap<string, Seat>): Reading[] {
  const sum = (of: (seat: Seat) => number) => (): number => [...seats.values()].reduce((all, one) => all + of(one), 0);
  return [
    { name: 'board_entries', help: 'Entries of the boards that it follows.', read: sum(({ copy }) => copy.size) },
    { name: 'faults', help: 'Elections in which it cannot go on.', read: sum(({ fault }) => Number(fault !== null)) },
    {
      name: 'consents_waiting',
      help: 'Matters that wait for its operator.',
      read: sum(({ waiting }) => waiting.length),
    },
  ];
}

export async function startParty<C extends Conduct>(settings: PartySettings, role: PartyRole<C>): Promise<Running> {
  const { self, passphrase, release } = await takeOwnFolder(role.role, settings);
  const log = createLogger(self.name);
  const store = new PartyStore(settings.folder);
  const consents = new Consents(store, settings.oneMachine?.trustFolder);
  const threads = createWorkerPool();
  const wrapped = await role.wrapRunner?.(threads, self);
  const server = connectToServer(settings.serverUrl, self, consents);
  const context = {
    self,
    oneMachine: settings.oneMachine !== undefined,
    store,
    consents,
    memoryLoss: new MemoryLoss(store, consents),
    drillDuty: drillDuty({ folder: settings.folder, self, store, passphrase }, settings.oneMachine !== undefined),
    runner: wrapped ?? threads,
    log,
    server: server.client,
  };

  const seats = new Map<string, Seat<C>>();
  const seat = (electionId: string): Seat<C> => {
    const found = seats.get(electionId) ?? new Seat(context, electionId, (made) => role.conductFor(made));
    seats.set(electionId, found);
    return found;
  };

  const api = new Api();
  api.guard('authority', async (request) => {
    const { sender, bodyHash } = checkSignedRequest(self.keys, request);
    return sender === (await server.keys()).ed25519
      ? { id: 'server', bodyHash }
      : fail('forbidden', 'Only the voting server may call this.');
  });
  api.handle(PARTY_ROUTES.identity, () => ({ role: self.role, name: self.name, keys: self.keys }));
  api.handle(PARTY_ROUTES.catchUp, async ({ params, body }) => {
    // A refusal to follow is part of the standing.
    await seat(params.election)
      .follow(body.size)
      .catch(() => undefined);
    return standingOf(seat(params.election));
  });
  addRecoveryRoutes(api, context, settings);
  const meta = store.table<number, string>('meta');
  addOperations(api, {
    role: self.role,
    folder: settings.folder,
    checkStore: () => store.write(() => meta.putSync('checked', Date.now())),
    readings: partyReadings(seats),
  });
  role.addRoutes({ ...context, api, seat });

  const review = setInterval(() => seats.forEach((each) => each.wake()), REVIEW_EVERY_MS);
  async function stop(): Promise<void> {
    clearInterval(review);
    await Promise.all([wrapped?.close(), threads.close()]);
    await store.close();
    await release();
  }
  const http = await listen(api.app, settings, log).catch(async (error: unknown) => {
    await stop();
    throw error;
  });
  log.info({ port: http.port }, 'Listening');
  return { port: http.port, close: () => http.close().then(stop) };
}
