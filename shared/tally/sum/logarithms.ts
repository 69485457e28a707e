/** Small discrete logarithms, by baby steps and giant steps. All of it is public. */
import { equalBytes, piece } from '../../crypto/bytes.ts';
import { decodeTrusted, power, type Elements, type Group } from '../../crypto/group.ts';
import { toScalars } from '../../crypto/scalars.ts';
import { range } from '../../lists.ts';

/** Steps are taken this many at once, so that they share the inversion that encoding needs. A power of 2. */
const BATCH = 512;
/** About 60 MB. */
const MAX_BABY_STEPS = 2 ** 20;

interface BabySteps {
  /** Each exponent below its size, by the first bytes of that power's square. */
  readonly exponents: Map<bigint, number>;
  /** The distance that all searches so far had to cover. */
  covered: number;
}

/** All lists share one table, which grows so that baby steps and giant steps cost about the same in all. */
const tables = new WeakMap<Group, BabySteps>();

const generatorTo = (group: Group, exponent: number): Elements =>
  group.powBase(group.generator, toScalars(group.scalars, [BigInt(exponent)]));

/** `g` to the first `BATCH` multiples of `step`. */
function multiplesOf(group: Group, step: number): Elements {
  let powers = decodeTrusted(group, group.identity);
  while (powers.length < BATCH)
    powers = group.join([powers, group.multiply(powers, generatorTo(group, step * powers.length))]);
  return powers;
}

function keysOf(group: Group, elements: Elements): bigint[] {
  const { buffer, byteOffset } = group.encodeSquares(elements);
  const view = new DataView(buffer, byteOffset);
  return range(elements.length).map((index) => view.getBigUint64(index * group.elementLength));
}

function babyStepsFor(group: Group, distance: number): Map<bigint, number> {
  const table = tables.get(group) ?? { exponents: new Map<bigint, number>(), covered: 0 };
  tables.set(group, table);
  table.covered += distance;
  const { exponents } = table;
  const wanted = Math.min(MAX_BABY_STEPS, 1 + Math.sqrt(table.covered));
  if (exponents.size >= wanted) return exponents;
  const stride = generatorTo(group, BATCH);
  let powers = group.multiply(multiplesOf(group, 1), generatorTo(group, exponents.size));
  for (let first = exponents.size; first < wanted; first += BATCH) {
    keysOf(group, powers).forEach((key, index) => exponents.set(key, first + index));
    powers = group.multiply(powers, stride);
  }
  return exponents;
}

/**
 * For each encoded element the `n` from 0 to `each` with `g^n` equal to it, or undefined if one has none. `together`
 * bounds their sum, and only guides the search.
 */
export function logarithms(
  group: Group,
  encoded: Uint8Array,
  bounds: { readonly each: number; readonly together: number },
): number[] | undefined {
  const targets = decodeTrusted(group, encoded);
  const babySteps = babyStepsFor(group, bounds.together);
  const giantStep = babySteps.size;
  const [giantSteps, stride] = [multiplesOf(group, giantStep), generatorTo(group, giantStep * BATCH)];

  function search(index: number): number | undefined {
    // The table holds only the beginning of each encoding, so a match is checked.
    const isRight = (n: number): boolean =>
      n <= bounds.each &&
      equalBytes(power(group, group.generator, BigInt(n)), piece(encoded, group.elementLength, index));
    let rest = group.slice(targets, index, index + 1);
    // Most of many totals are small, so the first batches are short.
    for (let taken = 0, length = 1; taken * giantStep <= bounds.each; length = Math.min(taken, BATCH)) {
      const start = taken % BATCH;
      for (const key of keysOf(group, group.divide(rest, group.slice(giantSteps, start, start + length)))) {
        const baby = babySteps.get(key);
        if (baby !== undefined && isRight(taken * giantStep + baby)) return taken * giantStep + baby;
        taken++;
      }
      if (taken % BATCH === 0) rest = group.divide(rest, stride);
    }
    return undefined;
  }

  const found: number[] = [];
  for (const index of range(targets.length)) {
    const n = search(index);
    if (n === undefined) return undefined;
    found.push(n);
  }
  return found;
}
