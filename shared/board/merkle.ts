/** The Merkle tree of RFC 9162, section 2.1. */
import { platform } from '#platform';
import { concat, equalBytes, piece } from '../crypto/bytes.ts';
import { at } from '../lists.ts';

export function leafHash(entry: Uint8Array): Uint8Array {
  return platform.sha256(concat([Uint8Array.of(0), entry]));
}

function nodeHash(left: Uint8Array, right: Uint8Array): Uint8Array {
  return platform.sha256(concat([Uint8Array.of(1), left, right]));
}

/** The largest power of two below `size`, which is at least 2. */
function leftSize(size: number): number {
  return 2 ** (31 - Math.clz32(size - 1));
}

const HASH_LENGTH = 32;

/** Hashes in one buffer: each in its own would take ten times the memory. */
class Level {
  length = 0;
  #bytes: Uint8Array = new Uint8Array(HASH_LENGTH);

  push(hash: Uint8Array): void {
    if (this.length * HASH_LENGTH === this.#bytes.length) this.#bytes = concat([this.#bytes, this.#bytes]);
    this.#bytes.set(hash, this.length++ * HASH_LENGTH);
  }

  at(index: number): Uint8Array {
    if (!(index >= 0 && index < this.length)) throw new RangeError(`A level of ${this.length} has no hash ${index}`);
    return piece(this.#bytes, HASH_LENGTH, index).slice();
  }
}

/** Keeps the hash of every complete subtree, so that roots and proofs for any size take logarithmic time. */
export class MerkleLog {
  readonly #levels = [new Level()];

  get size(): number {
    return at(this.#levels, 0).length;
  }

  append(leaf: Uint8Array): void {
    for (let [height, node] = [0, leaf]; ; height++) {
      const level = (this.#levels[height] ??= new Level());
      level.push(node);
      if (level.length % 2 === 1) return;
      node = nodeHash(level.at(level.length - 2), node);
    }
  }

  /** Takes back leaves that turned out not to be under a signed checkpoint. */
  truncate(size: number): void {
    this.#levels.forEach((level, height) => (level.length = Math.min(level.length, size >>> height)));
  }

  leaf(index: number): Uint8Array | undefined {
    return index >= 0 && index < this.size ? at(this.#levels, 0).at(index) : undefined;
  }

  root(size: number = this.size): Uint8Array {
    return size === 0 ? platform.sha256(new Uint8Array()) : this.#subtree(0, size);
  }

  inclusionProof(index: number, size: number): Uint8Array[] {
    if (index >= size) throw new RangeError(`A log of ${size} has no entry ${index}`);
    const proof: Uint8Array[] = [];
    for (let [start, end] = [0, size]; end - start > 1;) {
      const middle = start + leftSize(end - start);
      proof.unshift(index < middle ? this.#subtree(middle, end) : this.#subtree(start, middle));
      [start, end] = index < middle ? [start, middle] : [middle, end];
    }
    return proof;
  }

  consistencyProof(oldSize: number, size: number): Uint8Array[] {
    if (oldSize < 1 || oldSize > size) throw new RangeError(`A log of ${size} does not extend one of ${oldSize}`);
    const proof: Uint8Array[] = [];
    let [start, end] = [0, size];
    while (end > oldSize) {
      const middle = start + leftSize(end - start);
      proof.unshift(oldSize <= middle ? this.#subtree(middle, end) : this.#subtree(start, middle));
      [start, end] = oldSize <= middle ? [start, middle] : [middle, end];
    }
    return start === 0 ? proof : [this.#subtree(start, end), ...proof];
  }

  #subtree(start: number, end: number): Uint8Array {
    const size = end - start;
    if ((size & (size - 1)) === 0) return at(this.#levels, 31 - Math.clz32(size)).at(start / size);
    const middle = start + leftSize(size);
    return nodeHash(this.#subtree(start, middle), this.#subtree(middle, end));
  }
}

export interface TreeHead {
  readonly size: number;
  readonly root: Uint8Array;
}

export function verifyInclusion(
  leaf: Uint8Array,
  index: number,
  head: TreeHead,
  proof: readonly Uint8Array[],
): boolean {
  const rest = [...proof];
  const climb = (position: number, size: number): Uint8Array | undefined => {
    if (size === 1) return leaf;
    const [sibling, left] = [rest.pop(), leftSize(size)];
    const inner = position < left ? climb(position, left) : climb(position - left, size - left);
    return sibling && inner && (position < left ? nodeHash(inner, sibling) : nodeHash(sibling, inner));
  };
  const root = index >= 0 && index < head.size ? climb(index, head.size) : undefined;
  return root !== undefined && rest.length === 0 && equalBytes(root, head.root);
}

export function verifyConsistency(older: TreeHead, newer: TreeHead, proof: readonly Uint8Array[]): boolean {
  const rest = [...proof];
  /** The old and the new hash of a subtree whose first `oldSize` leaves are old. */
  const climb = (oldSize: number, size: number, leftmost: boolean): [Uint8Array, Uint8Array] | undefined => {
    if (oldSize === size) {
      const shared = leftmost ? older.root : rest.pop();
      return shared && [shared, shared];
    }
    const [sibling, left] = [rest.pop(), leftSize(size)];
    const inner = oldSize <= left ? climb(oldSize, left, leftmost) : climb(oldSize - left, size - left, false);
    if (!sibling || !inner) return undefined;
    return oldSize <= left
      ? [inner[0], nodeHash(inner[1], sibling)]
      : [nodeHash(sibling, inner[0]), nodeHash(sibling, inner[1])];
  };
  const roots = older.size >= 1 && older.size <= newer.size ? climb(older.size, newer.size, true) : undefined;
  return (
    roots !== undefined && rest.length === 0 && equalBytes(roots[0], older.root) && equalBytes(roots[1], newer.root)
  );
}
