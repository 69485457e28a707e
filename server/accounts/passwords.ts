import { scrypt } from 'node:crypto';
import { equalBytes, fromBase64Url, toBase64Url } from '@tabella/shared/crypto/bytes';
import type { Random } from '@tabella/shared/crypto/random';
import { overloaded } from '@tabella/service/admission';

export interface PasswordCost {
  readonly ln: number;
  readonly r: number;
  readonly p: number;
}

/** 128 MiB for each hash. A stored hash names its own cost, so this can rise. */
export const PASSWORD_COST: PasswordCost = { ln: 17, r: 8, p: 1 };
const SALT_BYTES = 16;
const KEY_BYTES = 32;
const MAX_WAITING = 16;
const STORED = /^\$scrypt\$ln=(\d+),r=(\d+),p=(\d+)\$([\w-]+)\$([\w-]+)$/;

const encode = ({ ln, r, p }: PasswordCost, salt: Uint8Array, key: Uint8Array): string =>
  `$scrypt$ln=${ln},r=${r},p=${p}$${toBase64Url(salt)}$${toBase64Url(key)}`;

function stretch(password: string, salt: Uint8Array, { ln, r, p }: PasswordCost): Promise<Uint8Array> {
  const options = { N: 2 ** ln, r, p, maxmem: 256 * r * 2 ** ln };
  return new Promise((resolve, reject) =>
    scrypt(password.normalize('NFKC'), salt, KEY_BYTES, options, (error, key) =>
      error ? reject(error) : resolve(key),
    ),
  );
}

/** Hashes one password at a time, so that a flood of attempts takes neither the memory nor the cores that voters need. */
export class Passwords {
  readonly #cost: PasswordCost;
  readonly #random: Random;
  readonly #nobodys: string;
  #last: Promise<unknown> = Promise.resolve();
  #waiting = 0;

  constructor(cost: PasswordCost, random: Random) {
    this.#cost = cost;
    this.#random = random;
    this.#nobodys = encode(cost, random(SALT_BYTES), random(KEY_BYTES));
  }

  async hash(password: string): Promise<string> {
    const salt = this.#random(SALT_BYTES);
    return encode(this.#cost, salt, await this.#inTurn(password, salt, this.#cost));
  }

  /** Takes as long without a stored hash, so that the time does not tell which names exist. */
  async matches(password: string, stored: string | undefined): Promise<boolean> {
    const [, ln, r, p, salt, key] = STORED.exec(stored ?? this.#nobodys) ?? [];
    if (!salt || !key) throw new Error('A stored password hash is of an unknown form');
    const cost = { ln: Number(ln), r: Number(r), p: Number(p) };
    return equalBytes(await this.#inTurn(password, fromBase64Url(salt), cost), fromBase64Url(key));
  }

  #inTurn(password: string, salt: Uint8Array, cost: PasswordCost): Promise<Uint8Array> {
    if (this.#waiting >= MAX_WAITING) throw overloaded();
    this.#waiting++;
    const key = this.#last.then(() => stretch(password, salt, cost)).finally(() => this.#waiting--);
    this.#last = key.catch(() => undefined);
    return key;
  }
}
