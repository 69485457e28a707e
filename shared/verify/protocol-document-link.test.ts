/** A second reading of a record by link, from docs/protocol.md, with node:crypto and a bare group. */
import { ristretto255 } from '@noble/curves/ed25519.js';
import { verify, X509Certificate } from 'node:crypto';
import { expect, it } from 'vitest';
import { answer, candidates, COUNCIL, picks, QUESTION } from '../testing/parties.ts';
import { openLinkElection } from '../testing/played-link.ts';
import { bytes, canonical, cut, ed25519, H, hex, L, little, raw, sha256, xof } from './testing/notation.ts';

const { Point } = ristretto255;
const [g, q] = [Point.BASE, Point.Fn.ORDER];

const ranked = { id: 'chair', kind: 'ranked', title: 'Chair', method: 'irv', candidates: candidates('a', 'b', 'c') };
const approval = { ...COUNCIL, id: 'panel', kind: 'approval' };
const choices = {
  question: answer('no'),
  council: picks('c'),
  chair: { kind: 'ranked', ranking: ['c', 'a'] },
  panel: { kind: 'approval', candidates: ['b', 'c'] },
};
const played = openLinkElection({
  definition: { contests: [QUESTION, { ...COUNCIL, candidates: candidates(...'abcdef') }, ranked, approval] },
  votes: [{}, {}],
});
played.vote(played.cards[0], choices);
played.close().endCards();

const entries = played.texts.map((text) => JSON.parse(text));
const all = (type) => entries.filter((entry) => entry.type === type);
const manifest = entries[0].body;
const M = hex(H('manifest', canonical(manifest)));
const keys = bytes(all('key-confirmation')[0].body.keys);
const commitments = all('key-shares').map(({ body }) => bytes(body.commitments));
const F = hex(H('election', M, H('ceremony', M, commitments), keys, Buffer.alloc(0)));
const [first, other, { ballot, lock }] = all('ballot').map(({ body }) => body);
const partsOf = ({ card, previous, vote, proof }) => [F, card, previous ?? '', bytes(vote), bytes(proof)];
const trackerOf = (each) => hex(H('link-tracker', ...partsOf(each), bytes(each.signature)));
const [a, ...bs] = cut(bytes(ballot.vote), 32);

it('each contribution covers the whole first round', () => {
  const round = hex(
    H(
      'key-round',
      M,
      all('key-commitment').map(({ body }) => body.hash),
    ),
  );
  expect(all('key-shares').map(({ body }) => body.round)).toEqual([round, round, round]);
});

it('a ballot names the one before, and has its proof, signature and lock', () => {
  expect(ballot.previous).toBe(trackerOf(first.ballot));
  const [T, response] = cut(bytes(ballot.proof), 32);
  const x = little(H('link-proof', ...partsOf(ballot).slice(0, 4), [[[a], [[g.toBytes(), 0]]]], T)) % q;
  expect(
    Point.fromBytes(T)
      .add(Point.fromBytes(a).multiply(x))
      .equals(g.multiply(little(response))),
  ).toBe(true);
  const voter = new X509Certificate(played.cards[0].published.certificate).publicKey;
  expect(verify(null, L('link-vote', ...partsOf(ballot)), voter, bytes(ballot.signature))).toBe(true);
  const registrar = ed25519(manifest.authorities.registrar.keys.ed25519);
  expect(verify(null, L('link-lock', F, ballot.card, trackerOf(ballot)), registrar, bytes(lock))).toBe(true);
});

it('its seed opens it to the packed marks', () => {
  const seed = played.seeds.get(trackerOf(ballot));
  const r = little(xof(H('link-randomness', F, ballot.card, seed), 64, 1)[0]) % q;
  expect(hex(g.multiply(r).toBytes())).toBe(hex(a));
  const plaintexts = bs.map((b, s) =>
    Point.fromBytes(b)
      .subtract(Point.fromBytes(cut(keys, 32)[s]).multiply(r))
      .toBytes(),
  );
  // By slot: no is run 1; c and a blank are runs 2 and 6 of 7; c, a and a blank are 2, 0 and 3 of 4. By run: bits 1 and 2.
  expect(plaintexts.map((m) => Number(little(m.subarray(1, 31))))).toEqual([1, 2 + 6 * 7, 2 + 0 * 4 + 3 * 16, 0b110]);
});

it("the registrar's box holds only each voter's last ballot", () => {
  const head = hex(sha256(raw('00'), Buffer.from(canonical(all('cards').at(-1)))));
  const trackers = raw(trackerOf(other.ballot) + trackerOf(ballot));
  expect(all('cards-closed')[0].body.box).toBe(hex(H('box', F, head, head, trackers)));
});
