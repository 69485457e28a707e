import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { GroupName } from '@tabella/shared/crypto/group';
import type { KemName } from '@tabella/shared/crypto/kem';
import { messageOf } from '@tabella/shared/refusal';
import { sourceHash } from './source-hash.js';

/** Elements are in the addon's own form, `elementSize()` bytes each. Exponents are the bytes of `Scalars`. */
export interface AddonGroup {
  elementSize(): number;
  decode(bytes: Uint8Array): Uint8Array | null;
  encode(elements: Uint8Array): Uint8Array;
  encodeSquares(elements: Uint8Array): Uint8Array;
  mapUniform(bytes: Uint8Array): Uint8Array;
  select(elements: Uint8Array, indices: Uint32Array): Uint8Array;
  multiply(left: Uint8Array, right: Uint8Array): Uint8Array;
  divide(left: Uint8Array, right: Uint8Array): Uint8Array;
  product(elements: Uint8Array): Uint8Array;
  pow(bases: Uint8Array, exponents: Uint8Array, bits: number): Uint8Array;
  powVartime(bases: Uint8Array, exponents: Uint8Array): Uint8Array;
  multiExp(bases: Uint8Array, exponents: Uint8Array, bits: number): Uint8Array;
  multiExpVartime(bases: Uint8Array, exponents: Uint8Array): Uint8Array;
  makeTable(base: Uint8Array): Uint8Array;
  powTable(table: Uint8Array, exponents: Uint8Array, bits: number): Uint8Array;
}

export interface AddonField {
  areCanonical(bytes: Uint8Array): boolean;
  reduce(bytes: Uint8Array, size: number): Uint8Array;
  add(left: Uint8Array, right: Uint8Array): Uint8Array;
  subtract(left: Uint8Array, right: Uint8Array): Uint8Array;
  multiply(left: Uint8Array, right: Uint8Array): Uint8Array;
  sum(values: Uint8Array): Uint8Array;
  runningProducts(values: Uint8Array): Uint8Array;
}

/** The layout of each answer is in src/kem/mod.rs. */
export interface AddonKem {
  generate(coins: Uint8Array): Uint8Array;
  encapsulate(publicKey: Uint8Array, coins: Uint8Array): Uint8Array;
  decapsulate(secretKey: Uint8Array, ciphertexts: Uint8Array): Uint8Array;
  peel(secretKey: Uint8Array, prefix: Uint8Array, onions: Uint8Array, length: number, head: number): number;
}

/** The exports of src/lib.rs. */
export interface Addon {
  sourceHash(): string;
  verifyEd25519(checks: Uint8Array, messages: Uint8Array, lengths: Uint32Array, coefficients: Uint8Array): Uint8Array;
  mlDsaPublicKey(seed: Uint8Array): Uint8Array;
  signMlDsa(seed: Uint8Array, message: Uint8Array, coins: Uint8Array): Uint8Array;
  verifyMlDsa(publicKey: Uint8Array, message: Uint8Array, signature: Uint8Array): boolean;
  /** The ways to multiply modulo a prime that this processor has, the fastest first. */
  modpMultipliers(): string[];
  NativeGroup: new (name: GroupName, multiplier: string) => AddonGroup;
  NativeField: new (name: GroupName) => AddonField;
  NativeKem: new (name: KemName) => AddonKem;
}

/** The addon in the crate's folder, or why it cannot be used. */
export function loadAddon(folder: string): Addon | { unusable: string } {
  const file = join(folder, 'tabella.node');
  if (!existsSync(file)) return { unusable: 'the addon is not built' };
  try {
    const addon = createRequire(import.meta.url)(file) as Addon;
    const expected = sourceHash(folder);
    if (expected === undefined || expected === addon.sourceHash()) return addon;
    return { unusable: 'the addon was built from other sources' };
  } catch (error) {
    return { unusable: `the addon does not load (${messageOf(error).replace(/\s+/g, ' ')})` };
  }
}
