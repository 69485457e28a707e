import { createHash } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { fromHex, toHex } from '../crypto/bytes.ts';
import { flipBit } from '../crypto/testing/changes.ts';
import { range } from '../lists.ts';
import { hasPublicData, readPublicJson } from '../testing/public-data.ts';
import { leafHash, MerkleLog, verifyConsistency, verifyInclusion } from './merkle.ts';

function logOf(leaves) {
  const log = new MerkleLog();
  for (const leaf of leaves) log.append(leaf);
  return log;
}

describe.skipIf(!hasPublicData)('the vectors of transparency-dev/merkle', () => {
  const vector = (name) => readPublicJson('vectors', 'merkle', `${name}.json`);
  const bytes = (text) => Buffer.from(text, 'base64');
  const log = () => logOf(vector('roots').leafInputs.map((input) => leafHash(fromHex(input))));

  it('leaves and roots', () => {
    const { leafHashes, rootsBySize: roots } = vector('roots');
    expect(range(8).map((index) => toHex(log().leaf(index)))).toEqual(leafHashes);
    expect(range(9).map((size) => toHex(log().root(size)))).toEqual(roots);
  });

  it.each(range(5))('inclusion %i', (number) => {
    const { leafIdx, treeSize, root, leafHash: leaf, proof } = vector(`inclusion-${number}`);
    const nodes = (proof ?? []).map(bytes);
    expect(log().inclusionProof(leafIdx, treeSize).map(toHex)).toEqual(nodes.map(toHex));
    expect(verifyInclusion(bytes(leaf), leafIdx, { size: treeSize, root: bytes(root) }, nodes)).toBe(true);
  });

  it.each(range(5))('consistency %i', (number) => {
    const { size1, size2, root1, root2, proof } = vector(`consistency-${number}`);
    const nodes = (proof ?? []).map(bytes);
    expect(log().consistencyProof(size1, size2).map(toHex)).toEqual(nodes.map(toHex));
    expect(verifyConsistency({ size: size1, root: bytes(root1) }, { size: size2, root: bytes(root2) }, nodes)).toBe(
      true,
    );
  });
});

describe('for every size up to 20', () => {
  const leaves = range(20).map((index) => leafHash(Uint8Array.of(index)));
  const log = logOf(leaves);
  const head = (size) => ({ size, root: log.root(size) });
  const otherRoot = (size) => ({ size, root: flipBit(log.root(size), 0) });
  const pairs = range(20, 1).flatMap((size) => range(size).map((index) => [index, size]));
  const spoilt = (proof) => [
    [...proof, leaves[0]],
    [leaves[0], ...proof],
    ...proof.flatMap((node, index) => [proof.with(index, flipBit(node, 0)), proof.toSpliced(index, 1)]),
  ];

  it('the root is that of pairing from the bottom up, also after a truncation', () => {
    const pair = (left, right) =>
      right ? createHash('sha256').update('\x01').update(left).update(right).digest() : left;
    const rootOf = (nodes) =>
      nodes.length === 1
        ? nodes[0]
        : rootOf(range(Math.ceil(nodes.length / 2)).map((index) => pair(nodes[2 * index], nodes[2 * index + 1])));
    for (const [kept, size] of pairs) {
      const rewound = logOf([...leaves.slice(0, kept), ...leaves.toReversed()]);
      rewound.truncate(kept);
      for (const leaf of leaves.slice(kept, size)) rewound.append(leaf);
      expect(toHex(rewound.root())).toBe(toHex(rootOf(leaves.slice(0, size))));
    }
  });

  it('an inclusion proof holds for its leaf, place and root alone', () => {
    for (const [index, size] of pairs) {
      const [leaf, proof] = [leaves[index], log.inclusionProof(index, size)];
      expect(verifyInclusion(leaf, index, head(size), proof)).toBe(true);
      const others = [
        verifyInclusion(flipBit(leaf, 0), index, head(size), proof),
        verifyInclusion(leaf, index, otherRoot(size), proof),
        ...[index - 1, index + 1, size].map((other) => verifyInclusion(leaf, other, head(size), proof)),
        ...spoilt(proof).map((other) => verifyInclusion(leaf, index, head(size), other)),
      ];
      expect(others).not.toContain(true);
    }
  });

  it('a consistency proof holds for its two roots alone', () => {
    for (const [last, size] of pairs) {
      const [older, proof] = [head(last + 1), log.consistencyProof(last + 1, size)];
      expect(verifyConsistency(older, head(size), proof)).toBe(true);
      const others = [
        verifyConsistency(otherRoot(last + 1), head(size), proof),
        verifyConsistency(older, otherRoot(size), proof),
        verifyConsistency(head(size), head(last), proof),
        verifyConsistency(head(0), head(size), proof),
        ...spoilt(proof).map((other) => verifyConsistency(older, head(size), other)),
      ];
      expect(others).not.toContain(true);
    }
  });
});
