import type { BoardState } from '../../board/state.ts';
import { sum } from '../../count/exact.ts';
import { fromBase64Url } from '../../crypto/bytes.ts';
import type { Ciphertexts } from '../../crypto/ciphertexts.ts';
import { guardianNumber } from '../../election/manifest.ts';
import type { OpenedList } from '../../election/result.ts';
import { chunks, present } from '../../lists.ts';
import { isRefusal, refuse, type Refusal } from '../../refusal.ts';
import type { BlobReader } from '../../tasks/blobs.ts';
import { referenceTo, type ElectionReference } from '../../tasks/environment.ts';
import { factorsOf } from '../sum/totals.ts';
import { asElGamalElection, type ElGamalElection } from './election.ts';
import { boxCiphertexts, contestLayoutOf } from './mix-lists.ts';
import {
  contributionsOf,
  currentDecryptions,
  decryptableOf,
  type Decryption,
  type MixList,
  type ShuffleLink,
} from './state.ts';
import type { ListWork, ShuffleRunner } from './tasks.ts';

/** Bounds the memory that adding up a long list takes. */
const CELLS_PER_SUM = 65_536;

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
  readonly #totals = new Map<MixList, Promise<Ciphertexts>>();

  constructor(state: BoardState, runner: ShuffleRunner, readBlob: BlobReader) {
    this.#state = state;
    this.#election = asElGamalElection(state.election);
    this.#runner = runner;
    this.#readBlob = readBlob;
  }

  /** What a guardian works on: the list as it comes from the box (`blob` null), or as a shuffle left it. */
  async work(list: MixList, author: string, blob: string | null): Promise<ListWork & { election: ElectionReference }> {
    const input = await this.#ciphertexts(list, blob);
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

  /** The decrypted ballots, in the order of the last shuffle, or the totals of a summed list. */
  async open(list: MixList): Promise<OpenedList | Refusal> {
    const { quorum: needed } = this.#state.manifest;
    const [end, proven] = [decryptableOf(this.#state, list), await this.provenDecryptions(list)];
    if (!end || proven.length < needed) {
      return refuse(
        'invalid-proof',
        `List ${list.number} has ${proven.length} proven decryptions, and needs ${needed}.`,
      );
    }
    const quorum = await Promise.all(
      proven.map(async ({ author, shares }) => ({ x: guardianNumber(author), shares: await this.#readBlob(shares) })),
    );
    const { contest, unit, pool } = list;
    const place = { contest, unit, ...(pool && { pool }) };
    const input = await this.#ciphertexts(list, end.output);
    const work = { election: referenceTo(this.#election), contest, input, quorum };
    if (list.totals) {
      const cast = factorsOf(contestLayoutOf(this.#election, contest).contest, list.ballots).map(sum);
      const sums = await this.#runner.run('openTotals', { ...work, cast });
      return isRefusal(sums) ? sums : { ...place, sums, ballots: [] };
    }
    const ballots = await this.#runner.run('openList', work);
    return isRefusal(ballots) ? ballots : { ...place, ballots };
  }

  async #ciphertexts(list: MixList, blob: string | null): Promise<Ciphertexts> {
    if (list.totals) return remembered(this.#totals, list, () => this.#addUp(list));
    if (blob === null) return boxCiphertexts(this.#election, list);
    const width = contestLayoutOf(this.#election, list.contest).columns.length;
    return { bytes: await this.#readBlob(blob), count: list.rows, width };
  }

  /** Each party adds up the ballots that it has checked itself, so nobody can hand it other totals. */
  async #addUp(list: MixList): Promise<Ciphertexts> {
    const { contest, columns } = contestLayoutOf(this.#election, list.contest);
    let totals: Ciphertexts | undefined;
    for (const ballots of chunks(list.ballots, Math.ceil(CELLS_PER_SUM / columns.length))) {
      totals = await this.#runner.run('addUp', {
        election: referenceTo(this.#election),
        input: boxCiphertexts(this.#election, { contest: contest.id, ballots }),
        factors: factorsOf(contest, ballots),
        onto: totals,
      });
    }
    return present(totals, 'a ballot in the list');
  }
}
