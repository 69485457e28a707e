/** A party's real seat, store and copy, beside a server that signs whatever board it is told to show. */
import { onTestFinished } from 'vitest';
import { BOARD_ROUTES } from '@tabella/shared/api/board';
import { createClient } from '@tabella/shared/api/client';
import { signCheckpoint } from '@tabella/shared/board/checkpoint';
import { leafHash, MerkleLog } from '@tabella/shared/board/merkle';
import { utf8 } from '@tabella/shared/crypto/bytes';
import { partiesOf, roleOf } from '@tabella/shared/election/manifest';
import { inlineRunner } from '@tabella/shared/tasks/runner';
import { party } from '@tabella/shared/testing/parties';
import { Api } from '../api.ts';
import { Consents, trustSubject } from '../consents.ts';
import { httpTransport } from '../http-transport.ts';
import { listen } from '../listen.ts';
import { createLogger } from '../logger.ts';
import { manifestConsents } from '../manifest-consents.ts';
import { MemoryLoss } from '../memory-loss.ts';
import { PartyStore } from '../party-store.ts';
import { Seat } from '../seat.ts';
import { scratchFolder } from './scratch.ts';

const log = createLogger('test');

async function serverShowing(played, unfolded) {
  const api = new Api();
  api.handle(BOARD_ROUTES.blob, ({ params }) => ({
    content: [played.blobs.get(params.blob)],
    contentType: 'application/octet-stream',
  }));
  api.handle(BOARD_ROUTES.entries, ({ params: { from } }) => {
    const [texts, tree] = [[...played.texts, ...unfolded], new MerkleLog()];
    for (const text of texts) tree.append(leafHash(utf8(text)));
    const head = { size: tree.size, root: tree.root() };
    const checkpoint = signCheckpoint(played.manifest.id, head, party('server').signer);
    return { entries: texts.slice(from), checkpoint, size: texts.length };
  });
  const http = await listen(api.app, { host: '127.0.0.1', port: 0 }, log);
  onTestFinished(() => http.close());
  return createClient(httpTransport(`http://127.0.0.1:${http.port}`));
}

/**
 * `trustedAs` gives the role in which the operator trusts a party, and the other options replace parts of the context.
 * The server shows the played board, and then whatever is put into `unfolded`.
 */
export async function playedSeat(
  played,
  id,
  conductFor,
  { trustedAs = roleOf, acceptsManifest = true, electionId = played.manifest.id, ...changes } = {},
) {
  const [unfolded, folder, { identity }] = [[], scratchFolder(), party(id)];
  const store = new PartyStore(folder);
  onTestFinished(() => store.close());
  const consents = new Consents(store);
  for (const other of partiesOf(played.manifest.authorities))
    await consents.approve(trustSubject(trustedAs(other.id), other.keys));
  for (const { subject } of acceptsManifest ? manifestConsents(played.manifest) : []) await consents.approve(subject);
  const context = {
    self: { role: roleOf(id), name: id, keys: identity.keys, identity },
    oneMachine: played.manifest.oneMachine,
    store,
    consents,
    memoryLoss: new MemoryLoss(store, consents),
    runner: inlineRunner(played),
    log,
    server: await serverShowing(played, unfolded),
    ...changes,
  };
  const seat = new Seat(context, electionId, (own) => conductFor(own, { folder, store, identity }));
  return { seat, unfolded };
}
