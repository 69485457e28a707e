/** Fuzzing by changing valid input a little, which gets far deeper than random bytes. `scripts/fuzz.mjs` runs it longer. */
import fc from 'fast-check';
import { concat, fromBase64Url, isBase64Url, toBase64Url, utf8 } from '../crypto/bytes.ts';

const { TABELLA_FUZZ_TIMES = '1', TABELLA_FUZZ_SEED } = process.env;

export function fuzz(runs, inputs, check) {
  const seed = TABELLA_FUZZ_SEED ? { seed: Number(TABELLA_FUZZ_SEED) } : {};
  const property = fc.asyncProperty(inputs, async (input) => void (await check(input)));
  return fc.assert(property, { numRuns: runs * Number(TABELLA_FUZZ_TIMES), endOnFailure: true, ...seed });
}

const number = fc.noBias(fc.nat());
const AWKWARD_TEXTS = [
  '',
  '\n',
  '\r',
  '\0',
  '"',
  ',',
  '<',
  '&',
  '\\',
  '-1',
  '0',
  '1e999',
  '4294967296',
  '9'.repeat(30),
  '__proto__',
  'constructor',
  '\ufeff',
  '\u202e',
  '😀',
];
const AWKWARD_BYTES = [
  [0],
  [0x7f],
  [0x80],
  [0xff],
  [0, 0, 0, 0],
  [0xff, 0xff, 0xff, 0xff],
  [0x84, 0x7f, 0xff, 0xff, 0xff],
];
const pieces = fc.oneof(
  fc.constantFrom(...AWKWARD_TEXTS).map(utf8),
  fc.constantFrom(...AWKWARD_BYTES).map((bytes) => Uint8Array.from(bytes)),
  fc.uint8Array({ maxLength: 8 }),
);

const BYTE_EDITS = {
  flip: (bytes, at, other) => (at < bytes.length ? bytes.with(at, bytes[at] ^ (1 << (other % 8))) : bytes),
  overwrite: (bytes, at, _other, piece) => concat([bytes.subarray(0, at), piece, bytes.subarray(at + piece.length)]),
  insert: (bytes, at, _other, piece) => concat([bytes.subarray(0, at), piece, bytes.subarray(at)]),
  remove: (bytes, at, other) => concat([bytes.subarray(0, at), bytes.subarray(at + 1 + (other % 16))]),
  repeat: (bytes, at, other) => concat([bytes.subarray(0, at + (other % 200)), bytes.subarray(at)]),
  cut: (bytes, at) => bytes.slice(0, at),
};
const byteEdit = fc.tuple(fc.constantFrom(...Object.values(BYTE_EDITS)), number, number, pieces);
const editBytes = (bytes, [edit, at, other, piece]) => edit(bytes, at % (bytes.length + 1), other, piece);

/** One of the samples, which are bytes or text, with one to three edits. */
export function damaged(samples) {
  return fc
    .tuple(fc.nat(samples.length - 1), fc.array(byteEdit, { minLength: 1, maxLength: 3 }))
    .map(([index, edits]) => {
      const sample = samples[index];
      return edits.reduce(editBytes, typeof sample === 'string' ? utf8(sample) : new Uint8Array(sample));
    });
}

export const damagedText = (samples) => damaged(samples).map((bytes) => new TextDecoder().decode(bytes));

/** Each `[parent, key]` within a JSON value. */
const placesIn = (value) =>
  typeof value === 'object' && value !== null
    ? Object.keys(value).flatMap((key) => [[value, key], ...placesIn(value[key])])
    : [];

function otherValue(value, lookalikes, pick, edit) {
  const options = [];
  if (typeof value === 'number') options.push(0, value + 1, value - 1, 2 ** 32 - 1);
  if (typeof value === 'boolean') options.push(!value);
  if (Array.isArray(value)) options.push([], value.slice(1), [...value, ...value.slice(-1)], value.toReversed());
  if (typeof value === 'string' && value.length > 32 && isBase64Url(value)) {
    const bytes = fromBase64Url(value);
    options.push(
      ...[editBytes(bytes, edit), bytes.map(() => 0), bytes.map(() => 255), bytes.subarray(32)].map(toBase64Url),
    );
  } else if (typeof value === 'string') options.push(AWKWARD_TEXTS[(pick >> 16) % AWKWARD_TEXTS.length]);
  const lookalike = lookalikes[(pick >> 8) % lookalikes.length];
  options.push(structuredClone(lookalike), structuredClone(lookalike), null);
  return options[pick % options.length];
}

const shapeOf = (value) =>
  typeof value === 'string' ? `${value.length > 20 && value.length}` : Object.prototype.toString.call(value);

/**
 * Functions that change one place of a JSON value, mostly so that its schema still holds: to a neighbouring number, a
 * shorter list, damaged bytes, or something of the same shape from elsewhere in `pool`.
 */
export function changesOfJson(pool) {
  const values = placesIn(structuredClone(pool)).map(([parent, key]) => parent[key]);
  return fc.tuple(number, number, byteEdit).map(([where, pick, edit]) => {
    let said = 'unused';
    function change(value) {
      const places = placesIn(value);
      if (places.length === 0) return value;
      const [parent, key] = places[where % places.length];
      const lookalikes = [parent[key], ...values.filter((other) => shapeOf(other) === shapeOf(parent[key]))];
      parent[key] = otherValue(parent[key], lookalikes, pick, edit);
      said = `${key}: ${JSON.stringify(parent[key]).slice(0, 80)}`;
      return value;
    }
    return Object.assign(change, { [fc.toStringMethod]: () => said });
  });
}
