/** A vector, or a polynomial's coefficients from the constant up. Results lie in [0, q); inputs may be negative. */

export type Vector = Int32Array;

/** For any safe integer. Quicker than `%`, which is a library call for numbers beyond 32 bits. */
export function modulo(value: number, q: number): number {
  return value - Math.floor(value / q) * q;
}

export function reduce(values: Vector | Float64Array, q: number): Vector {
  const reduced = new Int32Array(values.length);
  for (let i = 0; i < values.length; i++) reduced[i] = modulo(values[i]!, q);
  return reduced;
}

export function add(q: number, first: Vector, ...others: Vector[]): Vector {
  const sum = first.slice();
  for (const other of others) for (let i = 0; i < sum.length; i++) sum[i]! += other[i]!;
  for (let i = 0; i < sum.length; i++) sum[i] = modulo(sum[i]!, q);
  return sum;
}

export function subtract(q: number, left: Vector, right: Vector): Vector {
  const difference = new Int32Array(left.length);
  for (let i = 0; i < left.length; i++) difference[i] = modulo(left[i]! - right[i]!, q);
  return difference;
}

export function scale(q: number, factor: number, values: Vector): Vector {
  return values.map((value) => modulo(factor * value, q));
}

/** The representatives in [-q/2, q/2). */
export function centre(values: Vector, q: number): Vector {
  return reduce(values, q).map((value) => (2 * value >= q ? value - q : value));
}

/** ⌊(to / from) · x⌉ mod `to`: Kyber's Compress and Decompress, Lizard's rounding, and every encoding of a message. */
export function rescale(values: Vector, from: number, to: number): Vector {
  const rescaled = new Int32Array(values.length);
  for (let i = 0; i < values.length; i++) rescaled[i] = modulo(Math.floor((values[i]! * to) / from + 0.5), to);
  return rescaled;
}

/** Cuts bytes into numbers of `width` bits, at most 24, the lowest bits first. */
export function unpack(bytes: Uint8Array, width: number, count = Math.floor((8 * bytes.length) / width)): Vector {
  const values = new Int32Array(count);
  for (let i = 0, next = 0, pool = 0, pooled = 0; i < values.length; i++) {
    for (; pooled < width; pooled += 8) pool |= bytes[next++]! << pooled;
    values[i] = pool & ((1 << width) - 1);
    pool >>= width;
    pooled -= width;
  }
  return values;
}

export function pack(values: Vector, width: number): Uint8Array {
  const bytes = new Uint8Array(Math.ceil((values.length * width) / 8));
  for (let i = 0, next = 0, pool = 0, pooled = 0; next < bytes.length; next++) {
    for (; pooled < 8; pooled += width) pool |= (values[i++] ?? 0) << pooled;
    bytes[next] = pool;
    pool >>= 8;
    pooled -= 8;
  }
  return bytes;
}

/** The bits that hold any number below `bound`. */
export function bitsFor(bound: number): number {
  return 32 - Math.clz32(bound - 1);
}

/** The length of `count` packed numbers below `q`. */
export function packedBytes(count: number, q: number): number {
  return Math.ceil((count * bitsFor(q)) / 8);
}

/** Puts `width` bits of the message into the top of each number modulo `q`, where noise does not reach. */
export function encode(message: Uint8Array, q: number, width = 1): Vector {
  return rescale(unpack(message, width), 2 ** width, q);
}

export function decode(noisy: Vector, q: number, width = 1): Uint8Array {
  return pack(rescale(noisy, q, 2 ** width), width);
}
