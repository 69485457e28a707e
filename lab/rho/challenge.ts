/** Find m with m·G = H, on y² = x³ + ax + b modulo p. */
import * as z from 'zod';

export const [MIN_BITS, MAX_BITS] = [16, 80];
export const MAX_POINTS_PER_REPORT = 64;

const SIZE_RULE = `A challenge has a whole number of bits from ${MIN_BITS} to ${MAX_BITS}`;
export const Bits = z
  .int(SIZE_RULE)
  .min(MIN_BITS, `${SIZE_RULE}: a smaller group is too small for a walk`)
  .max(MAX_BITS, `${SIZE_RULE}: a larger one would take weeks, or far longer`);

export const Hex = z
  .string()
  .regex(/^(0|[1-9a-f][0-9a-f]{0,27})$/, 'Expected a hexadecimal number of at most 112 bits');
export const toHex = (value: bigint): string => value.toString(16);
export const fromHex = (text: string): bigint => BigInt(`0x${text}`);

export const ShortId = z.string().regex(/^[0-9a-f]{16}$/, 'Expected 16 lower-case hexadecimal digits');
const Coordinates = z.strictObject({ x: Hex, y: Hex });

/** All that fixes the walk, which every volunteer must take alike. */
export const Challenge = z.strictObject({
  version: z.literal(1),
  id: ShortId,
  bits: z.int(),
  p: Hex,
  a: Hex,
  b: Hex,
  /** A prime. */
  order: Hex,
  g: Coordinates,
  h: Coordinates,
  /** A power of 2. */
  tableSize: z.int().min(2),
  /** One point in 2 to this is distinguished. */
  distinguishedBits: z.int().min(0).max(24),
});
export type Challenge = z.infer<typeof Challenge>;

/** u·G + v·H has this x. */
export const FoundPoint = z.strictObject({ x: Hex, u: Hex, v: Hex });
export type FoundPoint = z.infer<typeof FoundPoint>;

const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);

/** A few thousand distinguished points to a solution: few enough to check, and enough to show a collision soon. */
export function walkShapeFor(bits: number): Pick<Challenge, 'tableSize' | 'distinguishedBits'> {
  const half = Math.floor(bits / 2);
  return { tableSize: 2 ** clamp(half - 8, 6, 10), distinguishedBits: clamp(half - 12, 4, 22) };
}

/** After a collision, every walk goes on for about one more point. So a volunteer has far fewer walks than points. */
export function walksFor({ bits, distinguishedBits }: Challenge): number {
  return 2 ** clamp(Math.floor(bits / 2) - distinguishedBits - 6, 0, 7);
}

/** The birthday bound √(πn/2), over the n/2 pairs ±P that the negation map leaves. */
export function expectedSteps(order: number): number {
  return Math.sqrt((Math.PI * order) / 4);
}

export const expectedStepsOf = ({ order }: Challenge): number => expectedSteps(Number(fromHex(order)));

/** That a challenge has fallen after so many steps. */
export function chanceAfter(steps: number, expected: number): number {
  return 1 - Math.exp((-Math.PI / 4) * (steps / expected) ** 2);
}

const SECONDS_A_YEAR = 365.25 * 86_400;

/** An extrapolation, which flatters the attacker: on a larger curve, steps are slower. */
export function yearsToBreak(bits: number, stepsPerSecond: number): number {
  return expectedSteps(2 ** bits) / stepsPerSecond / SECONDS_A_YEAR;
}
