import { at, range } from '../../lists.ts';
import { concat, fromLittleEndian, split, toLittleEndian } from '../bytes.ts';
import { decodeTrusted, power } from '../group.ts';
import { randomScalar } from '../scalars.ts';

export const flipBit = (bytes, index, bit = 0) => bytes.with(index, bytes[index] ^ (1 << bit));

export function overwrite(bytes, offset, replacement) {
  const changed = bytes.slice();
  changed.set(replacement, offset);
  return changed;
}

export const randomElement = (group, random) => power(group, group.generator, randomScalar(group.scalars, random));

export const times = (group, left, right) =>
  group.encode(group.multiply(decodeTrusted(group, left), decodeTrusted(group, right)));

/** Another member of the group in that place, so that no mere check of the encoding can notice. */
export function changeElement(group, bytes, index, factor = group.generator) {
  const offset = index * group.elementLength;
  return overwrite(bytes, offset, times(group, bytes.subarray(offset, offset + group.elementLength), factor));
}

/** Adds to the scalar at a byte offset. Adding the order gives a second spelling of the same value. */
export function addToScalar(group, bytes, offset, addend) {
  const { byteLength } = group.scalars;
  const value = fromLittleEndian(bytes.subarray(offset, offset + byteLength));
  return overwrite(bytes, offset, toLittleEndian(value + addend, byteLength));
}

/** Changes two elements so that their product of powers stays the same. Only a hash over them can notice. */
export function changeKeepingProduct(group, bytes, first, exponents) {
  const [one, other] = [power(group, group.generator, exponents[1]), power(group, group.generator, -exponents[0])];
  return changeElement(group, changeElement(group, bytes, first, one), first + 1, other);
}

/** Fresh keys and a list under them. `plaintexts` has one row of encoded elements for each ciphertext. */
export function encryptedList(group, random, count, width, secrets?) {
  secrets ??= range(width).map(() => randomScalar(group.scalars, random));
  const keys = secrets.map((secret) => power(group, group.generator, secret));
  const plaintexts = range(count).map(() => range(width).map(() => randomElement(group, random)));
  const coins = range(count).map(() => randomScalar(group.scalars, random));
  const as = coins.map((coin) => power(group, group.generator, coin));
  const bs = keys.flatMap((key, s) => coins.map((coin, i) => times(group, plaintexts[i][s], power(group, key, coin))));
  return { secrets, keys, plaintexts, list: { bytes: concat([...as, ...bs]), count, width } };
}

export function decryptRows(group, list, secrets) {
  const elements = split(list.bytes, group.elementLength);
  return range(list.count).map((i) =>
    secrets.map((secret, s) =>
      times(group, at(elements, (s + 1) * list.count + i), power(group, elements[i], -secret)),
    ),
  );
}

export function subsets(items, size) {
  if (size === 0) return [[]];
  return items.flatMap((item, index) => subsets(items.slice(index + 1), size - 1).map((rest) => [item, ...rest]));
}
