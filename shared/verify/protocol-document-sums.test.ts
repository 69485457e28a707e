/** A second reading of a record with sums, from docs/protocol.md, with node:crypto and a bare group. */
import { ristretto255 } from '@noble/curves/ed25519.js';
import { X509Certificate } from 'node:crypto';
import { expect, it } from 'vitest';
import { answer, candidates, COUNCIL, picks, QUESTION } from '../testing/parties.ts';
import { PlayedLink } from '../testing/played-link.ts';
import { bytes, cut, H, hex, little, raw } from './testing/notation.ts';

const { Point } = ristretto255;
const [g, q] = [Point.BASE, Point.Fn.ORDER];
const pointsIn = (data) => cut(data, 32).map((each) => Point.fromBytes(each));
const power = (base, exponent) => base.multiplyUnsafe(((BigInt(exponent) % q) + q) % q);
const product = (factors) => factors.reduce((all, factor) => all.add(factor), Point.ZERO);

const chair = { id: 'chair', kind: 'ranked', title: 'Chair', method: 'irv', candidates: candidates('a', 'b') };
const score = { id: 'score', kind: 'score', title: 'Score', maxScore: 1, candidates: candidates('a', 'b') };
const contests = [{ ...QUESTION, by: 'both' }, chair, COUNCIL, score];
const WEIGHTS = [2, 5, 9];

const played = new PlayedLink({ weights: ['1'], definition: { contests } }).ceremony().confirmWords();
const cards = played.issue(WEIGHTS.map((weight) => ({ weight })));
played.open().vote(cards[0], { question: answer('yes'), council: picks('a', 'c') });
played.vote(cards[1], { question: answer('yes'), council: picks('c') });
played.vote(cards[2], {});
await played.finish();

const all = (type) => played.texts.map((text) => JSON.parse(text)).filter((entry) => entry.type === type);
const F = played.election.fingerprint;
const keys = pointsIn(bytes(all('key-confirmation')[0].body.keys));
const ballots = all('ballot').map(({ body }) => body.ballot);

/** For each summed contest: its first element, how many bits it has, and its sums as `[total, ...[bit, factor]]`. */
const once = (...bits) => bits.map((bit) => [bit, 1]);
const SUMMED = [
  {
    first: 0,
    count: 4,
    sums: [
      [1, ...once(2, 3)],
      [1, ...once(0, 1), [3, 1]],
    ],
  },
  {
    first: 5,
    count: 6,
    sums: [
      [1, ...once(3, 4, 5)],
      [2, ...once(0, 1, 2), [4, 1], [5, 2]],
    ],
  },
  {
    first: 11,
    count: 9,
    sums: [
      [1, ...once(0, 1, 4)],
      [1, ...once(2, 3, 5)],
      [1, ...once(6, 7, 8)],
      [2, ...once(0, 1, 2, 3), [7, 1], [8, 2]],
    ],
  },
];

it("a card's certificate covers its weight", () => {
  const { id, style, unit, certificate } = cards[1].published;
  const none = Buffer.alloc(0);
  const digest = hex(H('card', F, id, style, unit, none, none, [], raw('0000000000000005')));
  expect(new X509Certificate(certificate).subject).toContain(`OU=${digest}`);
});

it("a ballot's proof has these equations, in this order", () => {
  const { card, vote, proof } = ballots[0];
  const [a, ...cells] = pointsIn(bytes(vote));
  const equations = [[a, [g, 0]]];
  let witnesses = 1;
  for (const { first, count, sums } of SUMMED) {
    for (let bit = 0; bit < count; bit++) {
      const [e, y, v, s] = [cells[first + bit], keys[first + bit], witnesses + 2 * bit, witnesses + 2 * bit + 1];
      equations.push([e, [y, 0], [g, v]], [e, [e, v], [y, s]], [a, [a, v], [g, s]]);
    }
    for (const [total, ...terms] of sums)
      equations.push([power(g, total), ...terms.map(([bit, factor]) => [power(g, factor), witnesses + 2 * bit])]);
    witnesses += 2 * count;
  }
  expect([cells.length, bytes(proof).length]).toEqual([20, 32 * (equations.length + witnesses)]);

  const commitments = bytes(proof).subarray(0, 32 * equations.length);
  const responses = cut(bytes(proof).subarray(commitments.length), 32).map(little);
  const items = equations.map(([image, ...terms]) => [
    [image.toBytes()],
    terms.map(([base, n]) => [base.toBytes(), n]),
  ]);
  const x = little(H('link-proof', F, card, '', bytes(vote), items, commitments));
  const holds = pointsIn(commitments).map((T, index) => {
    const [image, ...terms] = equations[index];
    return T.add(power(image, x)).equals(product(terms.map(([base, n]) => power(base, responses[n]))));
  });
  expect(holds).toEqual(equations.map(() => true));
});

it.each([
  ['by weight and by heads', 0, [0, 1, 3], [WEIGHTS, [1, 1, 1]], [7, 2, 0, 0, 9, 1]],
  ['by weight', 2, [5, 6, 7, 10], [WEIGHTS], [2, 0, 7, 9]],
])('the decryptions of totals %s open these columns and rows', (_, list, elements, rows, totals) => {
  const decryptions = all('decryption').filter(({ body }) => body.list === list);
  const closed = played.texts.findIndex((text) => JSON.parse(text).type === 'closed');
  const names = { shuffle: closed, chain: all('cards-closed')[0].body.box };
  expect(decryptions).toMatchObject(['guardian-1', 'guardian-2'].map((author) => ({ author, body: names })));

  const [one, two] = decryptions.map(({ body }) => pointsIn(played.blobs.get(body.shares)));
  const votes = ballots.map(({ vote }) => pointsIn(bytes(vote)));
  const cells = elements.flatMap((s) => rows.map((w) => product(votes.map((vote, i) => power(vote[1 + s], w[i])))));
  // The Lagrange coefficients of guardians 1 and 2 are 2 and −1.
  const plaintexts = cells.map((cell, index) => cell.subtract(power(one[index], 2)).add(two[index]));
  expect(plaintexts.map((each) => each.toHex())).toEqual(totals.map((total) => power(g, total).toHex()));
});
