import { concat } from '@tabella/shared/crypto/bytes';

export type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

const NEWLINE = 10;

/** Takes pieces of a known length from chunks of any length. */
export class ByteReader {
  readonly #source: AsyncIterator<Uint8Array> | Iterator<Uint8Array>;
  #rest: Uint8Array = new Uint8Array();

  constructor(source: Chunks) {
    this.#source = Symbol.asyncIterator in source ? source[Symbol.asyncIterator]() : source[Symbol.iterator]();
  }

  /** Undefined if fewer are left. */
  async take(length: number): Promise<Uint8Array | undefined> {
    if (!(await this.#fill(length))) return undefined;
    const taken = this.#rest.subarray(0, length);
    this.#rest = this.#rest.subarray(length);
    return taken;
  }

  /** Undefined if no line ends within this many bytes. */
  async takeLine(most: number): Promise<Uint8Array | undefined> {
    await this.#fill(most);
    const end = this.#rest.subarray(0, most).indexOf(NEWLINE);
    return end < 0 ? undefined : this.take(end + 1);
  }

  async #fill(length: number): Promise<boolean> {
    const parts = [this.#rest];
    let held = this.#rest.length;
    while (held < length) {
      const next = await this.#source.next();
      if (next.done) break;
      parts.push(next.value);
      held += next.value.length;
    }
    if (parts.length > 1) this.#rest = concat(parts);
    return held >= length;
  }
}
