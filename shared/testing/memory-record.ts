/** A record in memory, and forgeries of it by parties that hold every signing key. */
import { backend as fastestBackend } from '@tabella/native/backend';
import { chainLinkOf } from '../board/card-steps.ts';
import { cosignCheckpoint, signCheckpoint } from '../board/checkpoint.ts';
import { entryMessage } from '../board/entries.ts';
import { leafHash, MerkleLog } from '../board/merkle.ts';
import { canonicalJson } from '../canonical-json.ts';
import { concat, equalBytes, fromHex, fromUtf8, utf8 } from '../crypto/bytes.ts';
import { contentHash, hashHex } from '../crypto/hash.ts';
import { seededRandom } from '../crypto/random.ts';
import { fingerprintOf } from '../election/election.ts';
import { manifestHash } from '../election/manifest.ts';
import { trackerOf } from '../format/ballots.ts';
import { inlineRunner } from '../protocol/tasks.ts';
import { verifyRecord } from '../protocol/verify.ts';
import { ceremonyHash } from '../tally/shuffle/ceremony.ts';
import { extendChainHash } from '../tally/shuffle/counting-steps.ts';
import { RECORD_FILES, recordHeaderOf } from '../verify/record.ts';
import { party, TIMES } from './parties.ts';

/** Calls `visit` with each entry and what earlier entries fix for it. Unlike the fold, it refuses nothing. */
function walk(entries, visit) {
  const manifest = entries.find(({ type }) => type === 'manifest')?.body;
  let [context, previous] = [manifest ? manifestHash(manifest) : '', null];
  const [contributions, trackers] = [[], []];
  let [confirmations, box, atOpening] = [0, undefined, undefined];
  const [chains, chainUpTo] = [{}, new Map()];
  for (const [index, entry] of entries.entries()) {
    const { list, keep, shuffle } = entry.body;
    if (entry.type === 'mix-turn') chains[list] = (chains[list] ?? []).slice(0, keep);
    const chain = entry.type === 'shuffle' ? (chains[list]?.at(-1) ?? box) : chainUpTo.get(shuffle);
    visit(entry, { context, previous, box, chain });
    if (entry.type === 'shuffle') {
      chainUpTo.set(index, extendChainHash(entry.author, entry.body));
      chains[list]?.push(chainUpTo.get(index));
    }
    if (entry.type === 'opened') atOpening ??= previous ?? '';
    const heads = [...(manifest?.version === 1 ? [] : [atOpening ?? '']), previous ?? ''];
    if (entry.type === 'closed') box ??= hashHex('box', context, ...heads, concat(trackers));
    if (entry.type === 'cards') previous = chainLinkOf(canonicalJson(entry));
    if (entry.type === 'ballot') trackers.push(fromHex(trackerOf(context, entry.body.ballot)));
    if (entry.type === 'key-shares') contributions.push(entry.body);
    if (entry.type === 'key-confirmation' && ++confirmations === manifest?.authorities.guardians.length) {
      context = fingerprintOf({ manifest, ceremony: ceremonyHash(context, contributions), ...entry.body });
    }
  }
}

/** A `RecordSource`. Changing `texts`, `blobs` or `note` damages it; `forge` changes it and signs again. */
export class MemoryRecord {
  constructor(electionId, texts, blobs, cosigners) {
    Object.assign(this, { electionId, texts: [...texts], blobs: new Map(blobs), cosigners });
    this.signCheckpoint();
  }

  async checkpoint() {
    return this.note;
  }

  async *entries() {
    yield* this.texts;
  }

  async blob(name) {
    return this.blobs.get(name);
  }

  store(content) {
    this.blobs.set(contentHash(content), content);
    return contentHash(content);
  }

  /** For `forge`: lets `change` edit the result that an entry holds or names. */
  changeResult(entry, change) {
    if (entry.version === 1) return void change(entry.body);
    const result = JSON.parse(fromUtf8(this.blobs.get(entry.body.result)));
    change(result);
    entry.body.result = this.store(utf8(canonicalJson(result)));
  }

  log() {
    const log = new MerkleLog();
    for (const text of this.texts) log.append(leafHash(utf8(text)));
    return log;
  }

  /** The server and the cosigners sign the entries as they now are. */
  signCheckpoint() {
    const head = { size: this.texts.length, root: this.log().root() };
    const lines = this.cosigners.map((id) =>
      cosignCheckpoint(this.electionId, head, party(id), Date.parse(TIMES.closes)),
    );
    this.note = signCheckpoint(this.electionId, head, party('server').signer) + lines.join('');
    return this;
  }

  /**
   * `change(entries)` edits the parsed entries in place. Then the chains' hashes and the box's follow the change,
   * unless it set them itself, and whatever no longer has a valid signature is signed again, as is the checkpoint.
   */
  forge(change) {
    const entries = this.texts.map((text) => JSON.parse(text));
    const before = new Map();
    walk(entries, (entry, { context }) => {
      before.set(entry, { ...entry.body, message: entry.author && entryMessage(context, entry.author, entry) });
    });
    change(entries, this);

    const random = seededRandom('forgery');
    walk(entries, (entry, { context, previous, box, chain }) => {
      if (entry.type === 'ballot') return;
      const old = before.get(entry);
      if (entry.author === 'registrar' && 'previous' in entry.body && entry.body.previous === old?.previous)
        entry.body.previous = previous;
      if (entry.type === 'box' && entry.body.hash === old?.hash) entry.body.hash = box ?? old.hash;
      if (chain && entry.body.chain === old?.chain) entry.body.chain = chain;
      const message = entryMessage(context, entry.author, entry);
      if (!old || !equalBytes(message, old.message)) {
        entry.signature = party(entry.author).identity.signBoth(message, random);
      }
    });
    this.texts = entries.map(canonicalJson);
    return this.signCheckpoint();
  }

  /** The content of each file, by its path in a folder or an archive. */
  files() {
    return new Map([
      [RECORD_FILES.header, utf8(recordHeaderOf(JSON.parse(this.texts[0])))],
      [RECORD_FILES.checkpoint, utf8(this.note)],
      [RECORD_FILES.entries, utf8(this.texts.map((text) => `${text}\n`).join(''))],
      ...[...this.blobs].map(([name, content]) => [`${RECORD_FILES.blobs}/${name}`, content]),
    ]);
  }

  /** The verifier's report. */
  async verify(backend = fastestBackend) {
    const runner = inlineRunner({ backend, random: seededRandom('verifier') });
    return (await verifyRecord(this, { backend, runner })).report;
  }
}
