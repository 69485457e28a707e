/** A layer is a KEM ciphertext, then what lies inside it under AES-256-GCM. Layers count from the outside, from 0. */
import { platform } from '#platform';
import { concat, piece, split } from '../../../crypto/bytes.ts';
import { expand, labelled } from '../../../crypto/hash.ts';
import { encodeItem } from '../../../crypto/items.ts';
import type { Encapsulation, Kem } from '../../../crypto/kem.ts';
import { at } from '../../../lists.ts';
import { repetitionOf } from './repetition.ts';
import { listOf, type OnionRoute } from './route.ts';

/** Every layer of every onion has a key of its own, so the nonce can be fixed. */
const NONCE = new Uint8Array(12);

/** An onion opens in no other list, where it would not be seen as a repeat and so would give its vote away. */
function keyInput(route: OnionRoute, layer: number, { secret, ciphertext }: Encapsulation): Uint8Array {
  return labelled('onion-layer', ...listOf(route), layer, secret, ciphertext);
}

const layerKey = (...inputs: Parameters<typeof keyInput>): Uint8Array => platform.sha256(keyInput(...inputs));

/** For each seed, the encapsulation of every layer: nearly all of an onion's work. */
export function encapsulateLayers(kem: Kem, route: OnionRoute, seeds: readonly Uint8Array[]): Encapsulation[][] {
  const repetition = repetitionOf(kem);
  const forStages = route.stageKeys.length * kem.coinsLength;
  const coins = seeds.map((seed) => expand(seed, forStages + repetition.coinsLength(route.repetitionKeys.length)));
  const coinsOf = (stage: number): Uint8Array[] => coins.map((all) => piece(all, kem.coinsLength, stage));
  const lastCoins = coins.map((all) => all.subarray(forStages));
  const byLayer = [
    ...route.stageKeys.map((key, stage) => kem.encapsulate(key, coinsOf(stage))),
    repetition.encapsulate(route.repetitionKeys, lastCoins),
  ];
  return seeds.map((_, index) => byLayer.map((made) => at(made, index)));
}

function keyedLayer(route: OnionRoute, layer: number, made: Encapsulation): (inner: Uint8Array) => Uint8Array {
  const key = layerKey(route, layer, made);
  return (inner) => concat([made.ciphertext, platform.encryptAesGcm(key, NONCE, inner)]);
}

export function addLayer(route: OnionRoute, layer: number, made: Encapsulation, inner: Uint8Array): Uint8Array {
  return keyedLayer(route, layer, made)(inner);
}

/**
 * Derives every key, and leaves only AES-GCM to do. The function that it gives works once: two onions under the same keys
 * would show how their votes differ.
 */
export function prepareLayers(
  route: OnionRoute,
  layers: readonly Encapsulation[],
): (plaintext: Uint8Array) => Uint8Array[] {
  const unused = layers.map((made, layer) => keyedLayer(route, layer, made));
  return (plaintext) => {
    if (plaintext.length !== route.plaintextLength)
      throw new RangeError('The plaintext has another length than its list');
    if (unused.length === 0) throw new Error('These coins have already served an onion');
    const forms: Uint8Array[] = [];
    for (const wrap of unused.splice(0).reverse()) forms.unshift(wrap(forms[0] ?? plaintext));
    return forms;
  };
}

/** The whole onion, and then what each stage makes of it. */
export function wrapLayers(route: OnionRoute, layers: readonly Encapsulation[], plaintext: Uint8Array): Uint8Array[] {
  return prepareLayers(route, layers)(plaintext);
}

function removeLayer(
  route: OnionRoute,
  layer: number,
  onions: readonly Uint8Array[],
  ciphertextLength: number,
  decapsulate: (ciphertexts: Uint8Array[]) => (Uint8Array | undefined)[],
): (Uint8Array | undefined)[] {
  const ciphertexts = onions.map((onion) => onion.subarray(0, ciphertextLength));
  return decapsulate(ciphertexts).map((secret, index) => {
    const key = secret && layerKey(route, layer, { secret, ciphertext: at(ciphertexts, index) });
    return key && platform.decryptAesGcm(key, NONCE, at(onions, index).subarray(ciphertextLength));
  });
}

/** What lies inside each onion, or undefined where it fails to decrypt. */
export function peelLayer(
  kem: Kem,
  route: OnionRoute,
  stage: number,
  secretKey: Uint8Array,
  onions: readonly Uint8Array[],
): (Uint8Array | undefined)[] {
  return removeLayer(route, stage, onions, kem.ciphertextLength, (all) => kem.decapsulate(secretKey, all));
}

/** Takes onions of `length` bytes, joined, and gives the insides of those that decrypt. It may overwrite them. */
export function peelBatch(
  kem: Kem,
  route: OnionRoute,
  stage: number,
  secretKey: Uint8Array,
  onions: Uint8Array,
  length: number,
): Uint8Array {
  if (kem.peel) {
    const none = new Uint8Array();
    const prefix = keyInput(route, stage, { secret: none, ciphertext: none }).subarray(0, -2 * encodeItem(none).length);
    return kem.peel(secretKey, prefix, onions, length);
  }
  return concat(peelLayer(kem, route, stage, secretKey, split(onions, length)).filter((inner) => inner !== undefined));
}

export function peelRepetition(
  kem: Kem,
  route: OnionRoute,
  secretKeys: readonly Uint8Array[],
  onions: readonly Uint8Array[],
): (Uint8Array | undefined)[] {
  const repetition = repetitionOf(kem);
  const length = repetition.ciphertextLength(secretKeys.length);
  return removeLayer(route, route.stageKeys.length, onions, length, (all) => repetition.decapsulate(secretKeys, all));
}
