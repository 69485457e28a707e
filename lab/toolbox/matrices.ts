/** A matrix is one vector, row after row. A vector is a matrix of one row. */
import { charged } from './profile.ts';
import { modulo, type Vector } from './vectors.ts';

/** Rows are added this many at a time, which saves most reads and writes of the sum. */
const AT_ONCE = 4;

// prettier-ignore
function addRows(sum: Float64Array, matrix: Vector, starts: Int32Array, factors: Float64Array, count: number): void {
  for (let k = 0; k < count; k += AT_ONCE) {
    const s0 = starts[k]!, s1 = starts[k + 1]!, s2 = starts[k + 2]!, s3 = starts[k + 3]!;
    const f0 = factors[k]!, f1 = factors[k + 1]!, f2 = factors[k + 2]!, f3 = factors[k + 3]!;
    for (let j = 0; j < sum.length; j++) {
      sum[j]! += f0 * matrix[s0 + j]! + f1 * matrix[s1 + j]! + (f2 * matrix[s2 + j]! + f3 * matrix[s3 + j]!);
    }
  }
}

/**
 * `left` has `inner` columns, and `right` as many rows. Each row of the product is a sum of rows of `right`, so memory
 * is read in order, nothing is transposed, and a zero on the left costs nothing.
 */
export const matrixProduct = charged('products', (q: number, left: Vector, right: Vector, inner: number): Vector => {
  const [rows, columns] = [left.length / inner, right.length / inner];
  if (!Number.isInteger(rows) || !Number.isInteger(columns)) throw new RangeError('The matrices do not fit each other');
  if (inner * q * q > Number.MAX_SAFE_INTEGER) throw new RangeError(`${inner} products modulo ${q} overflow a double`);
  const product = new Int32Array(rows * columns);
  const sum = new Float64Array(columns);
  const [starts, factors] = [new Int32Array(inner + AT_ONCE), new Float64Array(inner + AT_ONCE)];
  for (let row = 0; row < rows; row++) {
    let count = 0;
    for (let k = 0; k < inner; k++) {
      const factor = left[row * inner + k]!;
      if (factor === 0) continue;
      starts[count] = k * columns;
      factors[count++] = factor;
    }
    addRows(sum.fill(0), right, starts, factors.fill(0, count, count + AT_ONCE), count);
    for (let j = 0; j < columns; j++) product[row * columns + j] = modulo(sum[j]!, q);
  }
  return product;
});
