/** What a voter's device keeps between steps, locked under the start code. */
import type { Choice } from '../contests/contest.ts';
import { fromBase64Url, fromUtf8, isBase64Url, toBase64Url, utf8 } from '../crypto/bytes.ts';
import type { Random } from '../crypto/random.ts';
import { lockUnder, unlockUnder } from '../crypto/sealing.ts';

/** Such as `localStorage`. `set` must throw if it could not store. */
export interface DeviceStorage {
  get(key: string): Promise<string | null>;
  set(key: string, value: string): Promise<void>;
  remove(key: string): Promise<void>;
}

export interface SavedChoices {
  /** By contest id. */
  readonly choices: Readonly<Record<string, Choice>>;
  /** The page that the voter was on, in the pages' own terms. */
  readonly place: string;
}

const VERSION = 1;
const MIN_LENGTH = 16_384;

/** Keys of one election begin with this, so that a page can tell that a vote was begun on this device. */
export const storagePrefix = (electionId: string): string => `tabella/${electionId}/`;

export function memoryStorage(): DeviceStorage {
  const values = new Map<string, string>();
  return {
    get: async (key) => values.get(key) ?? null,
    set: async (key, value) => void values.set(key, value),
    remove: async (key) => void values.delete(key),
  };
}

export class DeviceStore<Progress extends SavedChoices> {
  readonly #storage: DeviceStorage;
  readonly #name: string;
  readonly #key: Uint8Array;
  readonly #random: Random;
  /** Each write follows a read, which need not decrypt what is still the same. */
  #written: { text: string; progress: Progress } | undefined;

  constructor(storage: DeviceStorage, card: { electionId: string; id: string; deviceKey: Uint8Array }, random: Random) {
    this.#storage = storage;
    this.#name = storagePrefix(card.electionId) + card.id;
    this.#key = card.deviceKey;
    this.#random = random;
  }

  async read(): Promise<Progress | undefined> {
    const stored = await this.#storage.get(this.#name).catch(() => null);
    if (stored === this.#written?.text) return this.#written.progress;
    const opened =
      stored && isBase64Url(stored) ? unlockUnder(this.#key, this.#name, fromBase64Url(stored)) : undefined;
    if (!opened) return undefined;
    const { version, ...progress } = JSON.parse(fromUtf8(opened) ?? '') as { version: number };
    return version === VERSION ? (progress as Progress) : undefined;
  }

  async write(progress: Progress): Promise<void> {
    // Padded to a power of two, since the length of "yes" is not that of "no".
    const json = utf8(JSON.stringify({ version: VERSION, ...progress }));
    const padded = new Uint8Array(Math.max(MIN_LENGTH, 2 ** Math.ceil(Math.log2(json.length)))).fill(0x20);
    padded.set(json);
    const text = toBase64Url(lockUnder(this.#key, this.#name, padded, this.#random));
    await this.#storage.set(this.#name, text);
    this.#written = { text, progress };
  }

  async erase(): Promise<void> {
    this.#written = undefined;
    await this.#storage.remove(this.#name).catch(() => undefined);
  }
}
