import { equalBytes } from '@tabella/shared/crypto/bytes';
import { SCHEMES } from '../schemes/all.ts';
import type { SchemeName } from '../schemes/names.ts';
import type { AsyncScheme, KeyPair, Scheme, Sizes } from '../schemes/scheme.ts';
import type { Coins } from '../toolbox/coins.ts';
import { emptyProfile, PARTS, profiled, type Profile } from '../toolbox/profile.ts';

export interface Effort {
  /** For each thing that is timed. */
  readonly milliseconds: number;
  /** At least so many, however long they take. */
  readonly trials: number;
}

export interface SchemeFigures {
  readonly name: SchemeName;
  readonly keygenMs: number;
  readonly encryptMs: number;
  readonly decryptMs: number;
  readonly trials: number;
  /** Trials in which the two sides ended with different secrets. */
  readonly failures: number;
  readonly bytes: Sizes;
  /** Each step's milliseconds, by what they were spent on. A library's are all "other". */
  readonly parts: Record<'keygen' | 'encrypt' | 'decrypt', Profile>;
}

/** A browser's clock is coarse, but its errors cancel over many runs. */
class Stopwatch {
  runs = 0;
  total = 0;
  readonly #profile = emptyProfile();

  async time<T>(work: () => T | Promise<T>): Promise<T> {
    const start = performance.now();
    const outcome = profiled(this.#profile, work);
    const result = outcome instanceof Promise ? await outcome : outcome;
    this.total += performance.now() - start;
    this.runs++;
    return result;
  }

  get mean(): number {
    return this.total / this.runs;
  }

  get parts(): Profile {
    const means = emptyProfile();
    for (const part of PARTS) means[part] = this.#profile[part] / this.runs;
    return { ...means, other: Math.max(0, this.mean - PARTS.reduce((sum, part) => sum + means[part], 0)) };
  }
}

/** New keys take a third of the time, so that failures are counted over many keys where keys are cheap. */
async function run(scheme: Scheme | AsyncScheme, coins: Coins, { milliseconds, trials }: Effort) {
  const [keygen, encrypt, decrypt] = [new Stopwatch(), new Stopwatch(), new Stopwatch()];
  let keys: KeyPair<unknown, unknown> | undefined;
  let failures = 0;
  const spent = (): number => encrypt.total + decrypt.total;
  while (decrypt.runs < trials || spent() < (2 / 3) * milliseconds) {
    if (!keys || 2 * keygen.total < spent()) keys = await keygen.time(() => scheme.keygen(coins));
    const { publicKey, secretKey } = keys;
    const { ciphertext, secret } = await encrypt.time(() => scheme.encrypt(publicKey, coins));
    if (!equalBytes(secret, await decrypt.time(() => scheme.decrypt(secretKey, ciphertext)))) failures++;
  }
  return { keygen, encrypt, decrypt, failures };
}

export async function measureScheme(name: SchemeName, coins: Coins, effort: Effort): Promise<SchemeFigures> {
  const scheme = SCHEMES[name];
  // A first run is left to the compiler and to public parameters.
  await run(scheme, coins, { milliseconds: effort.milliseconds / 3, trials: 1 });
  const { keygen, encrypt, decrypt, failures } = await run(scheme, coins, effort);
  return {
    name,
    keygenMs: keygen.mean,
    encryptMs: encrypt.mean,
    decryptMs: decrypt.mean,
    trials: decrypt.runs,
    failures,
    bytes: scheme.bytes,
    parts: { keygen: keygen.parts, encrypt: encrypt.parts, decrypt: decrypt.parts },
  };
}
