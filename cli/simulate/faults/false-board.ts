/** A board of a corrupt server's own making. It has the server's key, and obeys no rule. */
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { backend } from '@tabella/native/backend';
import { AUTHORITY_ROUTES, BOARD_ROUTES } from '@tabella/shared/api/board';
import { GUARDIAN_VISIT_ROUTES } from '@tabella/shared/api/guardians';
import { PARTY_ROUTES } from '@tabella/shared/api/party';
import { signCheckpoint } from '@tabella/shared/board/checkpoint';
import { parseEntry, signEntry, type Entry, type UnsignedEntry } from '@tabella/shared/board/entries';
import { foldEntry } from '@tabella/shared/board/fold';
import { leafHash, MerkleLog } from '@tabella/shared/board/merkle';
import { utf8 } from '@tabella/shared/crypto/bytes';
import { systemRandom } from '@tabella/shared/crypto/random';
import { blobsOf } from '@tabella/shared/format/entry-blobs';
import { traitsOf } from '@tabella/shared/format/schemes';
import { CURRENT_VERSION } from '@tabella/shared/format/version';
import { at, present } from '@tabella/shared/lists';
import { startBoard } from '@tabella/shared/protocol/board';
import { accepted, fail } from '@tabella/shared/refusal';
import { toInstant } from '@tabella/shared/schema';
import { RECORD_FILES, recordHeaderOf } from '@tabella/shared/verify/record';
import type { Impostor } from './impostor.ts';
import { isCallOf, jsonAnswer, textOf, wrapLinks, type VoterAlarm, type FaultSetup } from './stage.ts';

const ASKING = { everyMs: 100, forMs: 300_000 };

export class FalseBoard {
  readonly #stage: FaultSetup;
  readonly #server: Impostor;
  readonly #fingerprint: string;
  readonly #honestSize: number;
  readonly #texts: string[] = [];
  readonly #entries: Entry[] = [];
  readonly #log = new MerkleLog();

  constructor(
    stage: FaultSetup,
    server: Impostor,
    fingerprint: string,
    honest: readonly string[],
    drops?: (index: number) => boolean,
  ) {
    this.#stage = stage;
    this.#server = server;
    this.#fingerprint = fingerprint;
    this.#honestSize = honest.length;
    for (const [index, text] of honest.entries()) if (!drops?.(index)) this.append(text);
  }

  get entries(): readonly Entry[] {
    return this.#entries;
  }

  /** The guardians and auditors who have signed the box, and the registrar if it has named one. */
  get boxSigners(): string[] {
    return this.#entries.flatMap((entry) =>
      entry.type === 'box' || (entry.type === 'cards-closed' && 'box' in entry.body) ? [entry.author] : [],
    );
  }

  /** From then on, nobody else has a reason to sign. With onions that takes every guardian and auditor. */
  get #boxIsSigned(): boolean {
    const [first] = this.#entries;
    if (first?.type !== 'manifest' || traitsOf(first.body).needsEveryGuardian) return false;
    return this.boxSigners.filter((id) => id !== 'registrar').length >= first.body.quorum;
  }

  append(text: string): number {
    this.#texts.push(text);
    this.#entries.push(accepted(parseEntry(text)));
    this.#log.append(leafHash(utf8(text)));
    return this.#log.size - 1;
  }

  /** As the server, or as its accomplice. */
  post(draft: UnsignedEntry, author = this.#server): void {
    this.append(signEntry({ version: CURRENT_VERSION, context: this.#fingerprint }, author, draft, systemRandom));
  }

  close(byOfficial = true): void {
    this.post({ type: 'closed', body: { at: toInstant(Date.now()), byOfficial } });
  }

  /** From now on this party reads and writes here. Blobs still come from the real server. */
  showTo(party: string): void {
    wrapLinks(this.#stage, { from: party }, async (request, forward) => {
      if (isCallOf(AUTHORITY_ROUTES.append, request)) {
        const known = this.#texts.indexOf(textOf(request));
        return jsonAnswer({ index: known >= 0 ? known : this.append(textOf(request)) });
      }
      if (isCallOf(GUARDIAN_VISIT_ROUTES.visit, request))
        return jsonAnswer({ ...JSON.parse(textOf(await forward(request))), size: this.#log.size });
      if (!isCallOf(BOARD_ROUTES.entries, request)) return forward(request);
      const from = Number(new URLSearchParams(request.path.split('?')[1]).get('from'));
      return jsonAnswer({ entries: this.#texts.slice(from), checkpoint: this.#checkpoint(), size: this.#log.size });
    });
  }

  /**
   * Urges a witness to follow this board, until it or a quorum has signed the box, or it has said why it will not.
   * It fetches a board only if that is said to be longer than its own.
   */
  async askToSign(witness: string): Promise<VoterAlarm[]> {
    const call = this.#server.clientOf(witness);
    for (const end = Date.now() + ASKING.forMs; Date.now() < end; await setTimeout(ASKING.everyMs)) {
      if (this.boxSigners.includes(witness)) return [];
      const standing = await call(PARTY_ROUTES.catchUp, this.#stage.office.params, {
        size: Math.max(this.#log.size, this.#honestSize + 1),
      });
      const message = standing.fault ?? standing.waiting[0]?.message;
      if (message) return [{ party: witness, message }];
      if (this.#boxIsSigned) return [];
    }
    return fail('unavailable', `${witness} neither signed the box nor refused to.`);
  }

  async writeRecord(folder: string): Promise<void> {
    const { office } = this.#stage;
    await mkdir(join(folder, RECORD_FILES.blobs), { recursive: true });
    await writeFile(join(folder, RECORD_FILES.header), recordHeaderOf({ version: CURRENT_VERSION }));
    await writeFile(join(folder, RECORD_FILES.checkpoint), this.#checkpoint());
    await writeFile(join(folder, RECORD_FILES.entries), `${this.#texts.join('\n')}\n`);
    for (const blob of this.#entries.flatMap(blobsOf)) {
      const content = await office.call(BOARD_ROUTES.blob, { ...office.params, blob });
      await writeFile(join(folder, RECORD_FILES.blobs, blob), content);
    }
  }

  /** Once this board is closed: a corrupt registrar names its box. */
  async nameBox(registrar: Impostor): Promise<void> {
    const { office } = this.#stage;
    const state = accepted(startBoard(at(this.#entries, 0), backend));
    for (const [index, entry] of [...this.#entries.entries()].slice(1)) {
      const blob =
        entry.type === 'cards'
          ? await office.call(BOARD_ROUTES.blob, { ...office.params, blob: entry.body.cards })
          : undefined;
      accepted(foldEntry(state, entry, { text: at(this.#texts, index), blob }));
    }
    const { box } = present(state.closed, 'the close');
    const body = { previous: state.registrarHead, box, closesAt: state.closesAt, at: toInstant(Date.now()) };
    this.post({ type: 'cards-closed', body }, registrar);
  }

  #checkpoint(): string {
    const head = { size: this.#log.size, root: this.#log.root() };
    return signCheckpoint(this.#stage.office.id, head, this.#server.identity.ed25519);
  }
}
