import type { BoardState } from '../../board/state.ts';
import type { Marks } from '../../contests/common/marks.ts';
import { fromBase64Url } from '../../crypto/bytes.ts';
import type { Ciphertexts } from '../../crypto/ciphertexts.ts';
import { guardianNumber } from '../../election/manifest.ts';
import { refuse, type Refusal } from '../../refusal.ts';
import type { BlobReader } from '../../tasks/blobs.ts';
import { referenceTo, type ElectionReference } from '../../tasks/environment.ts';
import { asElGamalElection, type ElGamalElection } from './election.ts';
import { boxCiphertexts, contestLayoutOf } from './mix-lists.ts';
import {
  chainEnd,
  contributionsOf,
  currentDecryptions,
  type Decryption,
  type MixList,
  type ShuffleLink,
} from './state.ts';
import type { ListWork, ShuffleRunner } from './tasks.ts';

/** Remembers an outcome, but not an error: a blob that could not be read now may be there later. */
function remembered<Key, Value>(
  cache: Map<Key, Promise<Value>>,
  key: Key,
  compute: () => Promise<Value>,
): Promise<Value> {
  const known = cache.get(key);
  if (known) return known;
  const computed = compute();
  cache.set(key, computed);
  computed.catch(() => cache.delete(key));
  return computed;
}

/** Verifies a board's shuffles and decryptions, each once. Guardians, server and verifier judge a count through this. */
export class CountChecker {
  readonly #state: BoardState;
  readonly #election: ElGamalElection;
  readonly #runner: ShuffleRunner;
  readonly #readBlob: BlobReader;
  readonly #verdicts = new Map<ShuffleLink | Decryption, Promise<Refusal | undefined>>();
  readonly #shareKeys = new Map<string, Promise<Uint8Array>>();

  constructor(state: BoardState, runner: ShuffleRunner, readBlob: BlobReader) {
    this.#state = state;
    this.#election = asElGamalElection(state.election);
    this.#runner = runner;
    this.#readBlob = readBlob;
  }

  /** What a guardian works on: the list as it comes from the box (`blob` null), or as a shuffle left it. */
  async work(list: MixList, author: string, blob: string | null): Promise<ListWork & { election: ElectionReference }> {
    const input = blob === null ? boxCiphertexts(this.#election, list) : await this.#ciphertexts(list, blob);
    return { election: referenceTo(this.#election), list: list.number, contest: list.contest, author, input };
  }

  shareKeys(guardian: string): Promise<Uint8Array> {
    const input = {
      manifest: this.#state.manifest,
      contributions: contributionsOf(this.#state),
      number: guardianNumber(guardian),
    };
    return remembered(this.#shareKeys, guardian, () => this.#runner.run('shareKeys', input));
  }

  checkShuffle(list: MixList, link: ShuffleLink): Promise<Refusal | undefined> {
    return remembered(this.#verdicts, link, async () => {
      const work = await this.work(list, link.author, link.input);
      const [output, proof] = [await this.#ciphertexts(list, link.output), await this.#readBlob(link.proof)];
      return this.#runner.run('verifyShuffle', { ...work, output, proof });
    });
  }

  checkDecryption(list: MixList, decryption: Decryption): Promise<Refusal | undefined> {
    return remembered(this.#verdicts, decryption, async () => {
      const work = await this.work(list, decryption.author, decryption.of.output);
      const [shares, shareKeys] = [await this.#readBlob(decryption.shares), await this.shareKeys(decryption.author)];
      return this.#runner.run('verifyShares', { ...work, shares, shareKeys, proof: fromBase64Url(decryption.proof) });
    });
  }

  /** The first quorum of proven decryptions of the chain in force, or as many as there are. */
  async provenDecryptions(list: MixList): Promise<Decryption[]> {
    const proven: Decryption[] = [];
    for (const decryption of currentDecryptions(this.#state, list)) {
      if (proven.length < this.#state.manifest.quorum && !(await this.checkDecryption(list, decryption)))
        proven.push(decryption);
    }
    return proven;
  }

  /** The decrypted ballots, in the order of the last shuffle. */
  async open(list: MixList): Promise<(Marks | undefined)[] | Refusal> {
    const { quorum: needed } = this.#state.manifest;
    const [end, proven] = [chainEnd(this.#state, list), await this.provenDecryptions(list)];
    if (!end || proven.length < needed) {
      return refuse(
        'invalid-proof',
        `List ${list.number} has ${proven.length} proven decryptions, and needs ${needed}.`,
      );
    }
    const quorum = await Promise.all(
      proven.map(async ({ author, shares }) => ({ x: guardianNumber(author), shares: await this.#readBlob(shares) })),
    );
    const input = await this.#ciphertexts(list, end.output);
    return this.#runner.run('openList', {
      election: referenceTo(this.#election),
      contest: list.contest,
      input,
      quorum,
    });
  }

  async #ciphertexts(list: MixList, blob: string): Promise<Ciphertexts> {
    const width = contestLayoutOf(this.#election, list.contest).elements.length;
    return { bytes: await this.#readBlob(blob), count: list.ballots.length, width };
  }
}
