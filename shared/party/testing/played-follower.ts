/** A party's real follower and copy, beside a server that signs whatever board it is told to show. */
import { BOARD_ROUTES } from '../../api/board.ts';
import { signCheckpoint } from '../../board/checkpoint.ts';
import { leafHash, MerkleLog } from '../../board/merkle.ts';
import { systemClock } from '../../clock.ts';
import { utf8 } from '../../crypto/bytes.ts';
import { partiesOf, roleOf } from '../../election/manifest.ts';
import { inlineRunner } from '../../protocol/tasks.ts';
import { fail } from '../../refusal.ts';
import { party } from '../../testing/parties.ts';
import { BoardFollower } from '../board-follower.ts';
import { Consents, trustSubject } from '../consents.ts';
import { manifestConsents } from '../manifest-consents.ts';
import { MemoryStore } from '../memory-store.ts';
import { RollbackGuard } from '../rollback-guard.ts';

export const silentLog = { info() {}, warn() {}, error() {} };

function serverShowing(played, unfolded) {
  return async (route, params) => {
    if (route === BOARD_ROUTES.blob) return played.blobs.get(params.blob);
    if (route !== BOARD_ROUTES.entries) fail('not-found', `This server only shows a board, and has no ${route.path}.`);
    const [texts, tree] = [[...played.texts, ...unfolded], new MerkleLog()];
    for (const text of texts) tree.append(leafHash(utf8(text)));
    const head = { size: tree.size, root: tree.root() };
    const checkpoint = signCheckpoint(played.manifest.id, head, party('server').signer);
    return { entries: texts.slice(params.from), checkpoint, size: texts.length };
  };
}

/**
 * `trustedAs` gives the role in which the operator trusts a party, and the other options replace parts of the context.
 * The server shows the played board, and then whatever is put into `unfolded`.
 */
export async function playedFollower(
  played,
  id,
  handlerFor,
  { trustedAs = roleOf, acceptsManifest = true, electionId = played.manifest.id, clock = systemClock, ...changes } = {},
) {
  const [unfolded, store, { identity }] = [[], new MemoryStore(), party(id)];
  const consents = new Consents(store, clock);
  for (const other of partiesOf(played.manifest.authorities))
    await consents.approve(trustSubject(trustedAs(other.id), other.keys));
  for (const { subject } of acceptsManifest ? manifestConsents(played.manifest) : []) await consents.approve(subject);
  const context = {
    self: { role: roleOf(id), name: id, keys: identity.keys, identity },
    oneMachine: played.manifest.oneMachine,
    store,
    clock,
    random: played.random,
    backend: played.backend,
    consents,
    rollback: new RollbackGuard(store, consents, clock),
    runner: inlineRunner(played),
    log: silentLog,
    server: serverShowing(played, unfolded),
    ...changes,
  };
  const follower = new BoardFollower(context, electionId, (own) => handlerFor(own, { store, identity }));
  return { follower, unfolded };
}
