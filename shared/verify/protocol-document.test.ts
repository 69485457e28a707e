/** A second reading of a record, from docs/protocol.md, with node:crypto and BigInt. Tabella's code only makes the record. */
import {
  constants,
  createDecipheriv,
  createPrivateKey,
  createPublicKey,
  diffieHellman,
  getDiffieHellman,
  hkdfSync,
  pbkdf2Sync,
  verify,
  X509Certificate,
} from 'node:crypto';
import { readFileSync } from 'node:fs';
import * as z from 'zod';
import { expect, it } from 'vitest';
import { Entry } from '../board/entries.ts';
import { tidyWriteIn, writeInKey } from '../contests/common/write-ins.ts';
import { judgeOf } from '../contests/contest.ts';
import { Entry2 } from '../format/entries-2.ts';
import { Result2 } from '../format/result-2.ts';
import { onionsOf } from '../tally/trip-wires/state.ts';
import { answer, picks, QUESTION } from '../testing/parties.ts';
import { openElection, playElection } from '../testing/played-election.ts';
import { openOnions } from '../testing/played-onions.ts';
import { CHECKS } from './report.ts';
import {
  big,
  bytes,
  canonical,
  cut,
  ed25519,
  H,
  hex,
  item,
  L,
  little,
  PRF,
  raw,
  sha256,
  xof,
} from './testing/notation.ts';

const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');
const page = read('../../docs/protocol.md');

const element = (value) => raw(value.toString(16).padStart(512, '0'));
const elements = (data) => cut(data, 256).map(big);
const [p, g] = [big(getDiffieHellman('modp14').getPrime()), 2n];
const q = p >> 1n;
const product = (...factors) => factors.reduce((total, factor) => (total * factor) % p, 1n);
const pow = (base, e) => [...e.toString(2)].reduce((total, bit) => product(total, total, bit === '1' ? base : 1n), 1n);
const powers = (bases, exponents) => product(...bases.map((base, i) => pow(base, exponents[i])));

const P = [];
for (let odd = 3n, primes = []; P.length < 7; odd += 2n) {
  if (primes.every((prime) => odd % prime > 0n) && primes.push(odd) && pow(odd, q) === 1n) P.push(odd);
}

/** Each equation is `[image, terms]`. */
function expectProof(proof, label, context, equations) {
  const commitments = proof.subarray(0, 256 * equations.length);
  const responses = cut(proof.subarray(commitments.length), 256).map(little);
  const encoded = equations.map(([image, terms]) => [image.map(element), terms.map(([base, w]) => [element(base), w])]);
  const x = little(H(label, ...context, encoded, commitments));
  expect(equations.map(([image], i) => product(elements(commitments)[i], pow(product(...image), x)))).toEqual(
    equations.map(([, terms]) => product(...terms.map(([base, w]) => pow(base, responses[w])))),
  );
}

// A referendum and a choice of two: two elements, which hold slot 0, and slots 1 and 2.
const votes = [{ question: answer('no'), council: picks('a', 'c') }, { council: picks('b') }];
const played = await playElection({ guardians: 2, definition: { suite: 'modp-2048' }, votes, spare: 0 });
const files = played.record().files();
const text = (path) => Buffer.from(files.get(path)).toString();
const blob = (name) => Buffer.from(files.get(`blobs/${name}`));
const lines = text('entries.jsonl').split('\n').slice(0, -1);
const entries = lines.map((line) => JSON.parse(line));
const all = (type) => entries.filter((entry) => entry.type === type);
const leaf = (entry) => sha256(raw('00'), Buffer.from(canonical(entry)));

const manifest = entries[0].body;
const keyOf = (id) =>
  ed25519((manifest.authorities[id] ?? manifest.authorities.guardians[id.slice(9) - 1]).keys.ed25519);
const M = hex(H('manifest', canonical(manifest)));
const commitments = all('key-shares').map(({ body }) => bytes(body.commitments));
const [keys, codesKeys] = ['keys', 'codesKeys'].map((name) => bytes(all('key-confirmation')[0].body[name]));
const F = hex(H('election', M, H('ceremony', M, commitments), keys, codesKeys));
const ballots = all('ballot').map(({ body }) => body);
const partsOf = ({ card, vote, codes, proof, replyKey }) => [F, card, ...[vote, codes, proof, replyKey].map(bytes)];
const trackerOf = (ballot) => hex(H('tracker', ...partsOf(ballot), bytes(ballot.signature)));

it('the page names every label, type of entry and check, and its example is right', () => {
  const labels = [...read('../crypto/hash.ts').matchAll(/^ {2}\| '(.+)'/gm)].map(([, label]) => `"${label}"`);
  const rows = [...Entry2.options.map(({ shape }) => shape.type.value), ...Object.keys(CHECKS)].map(
    (name) => `| \`${name}\` |`,
  );
  expect(labels).toContain('"tracker"');
  expect([...labels, ...rows].filter((name) => !page.includes(name))).toEqual([]);
  const [, example, encoding] = /^`(\[.+\])` is `([\da-f ]+)`/m.exec(page);
  expect(hex(item(JSON.parse(example)))).toBe(encoding.replaceAll(' ', ''));
});

it('the pages name every key and fixed value that an entry can hold', () => {
  const spans = (page + read('../../docs/contests.md')).match(/`[^`\n]+`/g).join(' ');
  const [named, missing] = [new Set(spans.match(/[\w-]+/g)), new Set()];
  JSON.stringify(
    [Entry, Result2].map((form) => z.toJSONSchema(form)),
    (key, value) => {
      const words = { properties: () => Object.keys(value), enum: () => value, const: () => [String(value)] }[key];
      for (const word of words?.() ?? []) if (!named.has(word)) missing.add(word);
      return value;
    },
  );
  expect([...missing]).toEqual([]);
});

it('the page gives the form of every key of a body', () => {
  const [, table] = /A body has exactly those keys[^|]+((?:\|.*\n)+)/.exec(page);
  const keys = Entry2.options
    .filter(({ shape }) => !['manifest', 'consent', 'ballot'].includes(shape.type.value))
    .flatMap(({ shape }) => (shape.body.options ?? [shape.body]).flatMap((form) => Object.keys(form.shape)));
  expect(keys.filter((key) => !table.includes(`\`${key}\``))).toEqual([]);
});

it('the characters that tidying and folding a write-in change', () => {
  const [dropped, spaces, apostrophes, dashes, folded] = page
    .match(/U\+([\dA-F]{4}(–|,\s+|\s+and\s+)?)+/g)
    .map((listed) => {
      const ranges = listed.replace(/[\dA-F]{4}/g, '\\u$&').replace(/U\+|and|[,\s]/g, '');
      return new RegExp(`[${ranges.replaceAll('–', '-')}]+`, 'g');
    });
  const fold = (run) => run.normalize('NFKC').toLowerCase().replaceAll('ß', 'ss').replaceAll('ς', 'σ');
  const keyOf = (typed) =>
    typed
      .replace(dropped, '')
      .replace(spaces, ' ')
      .replace(apostrophes, "'")
      .replace(dashes, '-')
      .replace(folded, fold);
  const texts = Array.from({ length: 0x10000 }, (_, unit) => `A${String.fromCharCode(unit)}b`.toWellFormed());
  expect(texts.filter((typed) => keyOf(typed) !== writeInKey(tidyWriteIn(typed)))).toEqual([]);
});

it('the fingerprint, the entries and the checkpoint', () => {
  expect([M, F]).toEqual([played.state.manifestHash, played.election.fingerprint]);
  expect(entries.map(canonical)).toEqual(lines);
  const lastOfCeremony = entries.indexOf(all('key-confirmation').at(-1));
  for (const [index, { author, type, body, signature }] of entries.entries()) {
    if (type === 'ballot') continue;
    const message = L('entry', index > lastOfCeremony ? F : M, author, type, canonical(body));
    expect(verify(null, message, keyOf(author), bytes(signature.ed25519))).toBe(true);
  }
  function root(leaves) {
    const left = 2 ** Math.floor(Math.log2(leaves.length - 1));
    return leaves.length === 1 ? leaves[0] : sha256(raw('01'), root(leaves.slice(0, left)), root(leaves.slice(left)));
  }
  const signed = `tabella/test\n${entries.length}\n${root(entries.map(leaf)).toString('base64')}\n`;
  const signature = Buffer.from(/^— tabella\/test (.+)/m.exec(text('checkpoint'))[1], 'base64').subarray(4);
  expect(verify(null, Buffer.from(signed), keyOf('server'), signature)).toBe(true);
  const name = 'tabella/test/guardian-2';
  const line = Buffer.from(new RegExp(`^— ${name} (.+)`, 'm').exec(text('checkpoint'))[1], 'base64');
  const keyId = sha256(Buffer.from(name), raw('0a04'), bytes(manifest.authorities.guardians[1].keys.ed25519));
  const cosigned = Buffer.from(`cosignature/v1\ntime ${line.readBigUInt64BE(4)}\n${signed}`);
  expect(line.subarray(0, 4)).toEqual(keyId.subarray(0, 4));
  expect(verify(null, cosigned, keyOf('guardian-2'), line.subarray(12))).toBe(true);
});

it('guardians stand in the order of their numbers, with the tenth last', () => {
  const { texts, state, election } = openElection({ guardians: 10, definition: { contests: [QUESTION] }, spare: 0 });
  const board = texts.map((line) => JSON.parse(line));
  const bodyBy = (number, wanted) =>
    board.find(({ type, author }) => type === wanted && author === `guardian-${number}`).body;
  const inOrder = Array.from({ length: 10 }, (_, j) => bytes(bodyBy(j + 1, 'key-shares').commitments));
  const { keys, codesKeys } = bodyBy(1, 'key-confirmation');
  const ceremony = H('ceremony', state.manifestHash, inOrder);
  expect(hex(H('election', state.manifestHash, ceremony, bytes(keys), bytes(codesKeys)))).toBe(election.fingerprint);
});

it('a write-in with no text is no choice, and alone it makes a ballot invalid', () => {
  const judge = judgeOf({ ...manifest.contests[1], writeIns: 1 });
  const [candidate, writeIn, blank] = [0, 3, 4];
  const verdicts = [blank, candidate].map((other) => judge({ fields: [[writeIn, other]], writeIns: [''] }));
  expect(verdicts).toEqual(['invalid', 'valid']);
});

it('the ceremony', () => {
  all('key-shares').forEach(({ author, body }, j) => {
    expect(all('key-commitment')[j].body.hash).toBe(hex(H('key-commitment', M, author, commitments[j])));
    const equations = [0, 1].map((s) => [[elements(commitments[j])[s]], [[g, s]]]);
    expectProof(bytes(body.proof), 'key-proof', [M, author, commitments[j]], equations);
  });
  expect(elements(keys)).toEqual([0, 1].map((s) => product(...commitments.map((own) => elements(own)[s]))));
});

it('a card, its ballot and the box', () => {
  const [{ ballot, locks, confirmation }, { printed, published, locked }] = [ballots[0], played.cards[0]];
  const certified = [
    ballot.card,
    'all',
    'all',
    published.key,
    published.confirmationKey,
    locked.tables.map((table) => sha256(bytes(table))),
  ];
  expect(blob(all('cards')[0].body.cards).includes(item(item([...certified, published.certificate])))).toBe(true);
  const certificate = new X509Certificate(published.certificate);
  expect(certificate.subject).toBe(`O=${F}\nOU=${hex(H('card', F, ...certified))}\nCN=${ballot.card}`);
  expect(certificate.verify(keyOf('registrar'))).toBe(true);

  const step = (s, symbol) => (s >= 16 ? (2 * s) ^ 37 : 2 * s) ^ '0123456789ABCDEFGHJKMNPQRSTVWXYZ'.indexOf(symbol);
  expect([...printed.startCode].reduce(step, 0)).toBe(0);
  const seed = pbkdf2Sync(printed.startCode, L('start-code', 'test'), 2048, 32, 'sha256');
  expect(hex(H('login-token', Buffer.from(hkdfSync('sha256', seed, '', 'login', 32))))).toBe(locked.tokenHash);

  const [[a, b0, b1], [c, d0, d1, d2], h, u] = [bytes(ballot.vote), bytes(ballot.codes), keys, codesKeys].map(elements);
  // prettier-ignore
  expectProof(bytes(ballot.proof), 'ballot-proof', [F, ballot.card, bytes(ballot.vote), bytes(ballot.replyKey)], [
    [[a], [[g, 0]]],
    [[big(published.key)], [[g, 1]]],
    [[], [[a, 1], [g, 2]]],
    [[c], [[g, 3]]],
    [[d0], [[u[0], 3], [b0, 1], [h[0], 2]]],
    [[d1, d2], [[u[1], 3], [u[2], 3], [b1, 1], [h[1], 2]]],
  ]);

  const [voterKey, tracker] = [
    { key: certificate.publicKey, padding: constants.RSA_PKCS1_PSS_PADDING, saltLength: 32 },
    trackerOf(ballot),
  ];
  const confirmationKey = ed25519(Buffer.from(published.confirmationKey).toString('base64url'));
  expect([
    verify('sha256', L('vote', ...partsOf(ballot)), voterKey, bytes(ballot.signature)),
    verify(null, L('lock', F, 'guardian-2', ballot.card, tracker), keyOf('guardian-2'), bytes(locks[1].signature)),
    verify(null, L('confirmation', F, ballot.card, tracker), confirmationKey, bytes(confirmation)),
  ]).toEqual([true, true, true]);
  const trackers = raw(ballots.map((each) => trackerOf(each.ballot)).join(''));
  const head = hex(leaf(all('cards')[0]));
  expect(all('box')[0].body.hash).toBe(hex(H('box', F, head, head, trackers)));
  const sealed = [all('cards')[0].body.masterKeys[0], all('key-shares')[0].body.shares[0]];
  expect(sealed.map((each) => bytes(each).length)).toEqual([1168, 1168 + 2 * 256]);
});

it("the guardians' answers, down to the codes on the card", () => {
  const [card] = played.cards;
  const { id, confirmationCode, finalisationCode, returnCodes } = card.printed;
  const privateKey = (oid, secret) =>
    createPrivateKey({ format: 'der', type: 'pkcs8', key: raw(`302e020100300506032b65${oid}04220420${hex(secret)}`) });
  const seed = pbkdf2Sync(confirmationCode, L('confirmation-code', F, id), 2048, 32, 'sha256');
  expect(hex(bytes(privateKey('70', seed).export({ format: 'jwk' }).x))).toBe(hex(card.published.confirmationKey));

  // Option 1 of field 0, "no", is the second odd prime that is a square.
  const { ballot, replySecret } = played.build(card, played.marks(card, votes[0]));
  const partialCode = element(pow(P[1], played.unlock(card).exponent));
  const [first, second] = ['guardian-1', 'guardian-2'].map((guardian, j) => {
    const { sealed: encoded, signature } = played.answer(guardian, card, ballot);
    const [sealed, purpose] = [bytes(encoded), ['answer', F, guardian, id, trackerOf(ballot)]];
    expect(verify(null, L(...purpose, sealed), keyOf(guardian), bytes(signature))).toBe(true);
    const x = sealed.subarray(0, 32);
    const publicKey = createPublicKey({
      format: 'jwk',
      key: { kty: 'OKP', crv: 'X25519', x: x.toString('base64url') },
    });
    const secret = diffieHellman({ privateKey: privateKey('6e', replySecret), publicKey });
    const cipher = createDecipheriv('aes-256-gcm', PRF(secret, 'seal', x, purpose), Buffer.alloc(12));
    const [key] = cut(cipher.update(sealed.subarray(32, -16)), 32);
    cipher.setAuthTag(sealed.subarray(-16)).final();
    const masterKey = played.masterKey(guardian, id);
    expect(key).toEqual(PRF(masterKey, 'code-key', F, id, 0, partialCode));

    const pads = [H('code-row', key, 0, partialCode), H('finalisation-row', PRF(masterKey, 'finalisation-key', F, id))];
    const rows = cut(bytes(card.locked.tables[j]), 20).map(big);
    return pads.map((pad) => rows.map((row) => row ^ big(pad.subarray(0, 20))).find((share) => share < 2n ** 32n));
  });
  const prime = 2n ** 31n - 1n;
  expect(first.map((share, i) => (2n * share - second[i] + prime) % prime)).toEqual(
    [returnCodes[0][0][1], finalisationCode].map(BigInt),
  );
});

const inSecondList = (type) => all(type).filter(({ body }) => body.list === 1);
const councilKey = elements(keys)[1];

it('a shuffle', () => {
  const [{ author, body }, next] = inSecondList('shuffle');
  const box = all('box')[0].body.hash;
  expect([body.chain, next.body.chain]).toEqual([box, hex(H('chain', box, author, body.output, body.proof))]);
  const input = Buffer.concat([0, 2].flatMap((at) => ballots.map(({ ballot }) => cut(bytes(ballot.vote), 256)[at])));
  const [output, proof] = [blob(body.output), blob(body.proof)];
  const runs = [
    [0, 2],
    [2, 4],
    [4, 6],
    [6, 11],
  ].map(([from, to]) => proof.subarray(256 * from, 256 * to));
  const [c, d, tHat, [t1, t2, t3, ...t4]] = runs.map(elements);
  const [s1, s2, s3, s4, ...rest] = cut(proof.subarray(256 * 11), 256).map(little);
  const [sHat, sPrime] = [rest.slice(0, 2), rest.slice(2)];
  const [h, ...hs] = xof(H('generators', F), 288, 3).map((piece) => big(piece) ** 2n % p);
  const seed = H('shuffle-vector', F, author, 1, element(g), [element(councilKey)], input, output, runs[0]);
  const [u, x] = [xof(seed, 16, 2).map(little), little(H('shuffle-challenge', seed, ...runs.slice(1)))];

  // Divisors stand on the other side.
  expect(product(t1, pow(product(...c), x))).toBe(product(pow(g, s1), pow(product(...hs), x)));
  expect(product(t2, pow(d[1], x))).toBe(product(pow(g, s2), pow(h, u[0] * u[1] * x)));
  expect(product(t3, pow(powers(c, u), x))).toBe(product(pow(g, s3), powers(hs, sPrime)));
  for (const [i, base] of [g, councilKey].entries()) {
    expect(product(tHat[i], pow(d[i], x))).toBe(powers([g, [h, ...d][i]], [sHat[i], sPrime[i]]));
    const [before, after] = [input, output].map((list) => elements(cut(list, 512)[i]));
    expect(product(t4[i], pow(powers(before, u), x), pow(base, s4))).toBe(powers(after, sPrime));
  }
});

it('the decryption, down to the votes', () => {
  const input = blob(inSecondList('shuffle')[1].body.output);
  const [as, bs] = cut(input, 512).map(elements);
  const [first, second] = inSecondList('decryption').map(({ author, body }, j) => {
    const Y = product(...commitments.map(elements).map((own) => product(own[1], pow(own[3], BigInt(j + 1)))));
    const seed = H('decryption-coefficients', F, author, 1, [element(Y)], input, blob(body.shares));
    const [z, shares] = [xof(seed, 16, 2).map(little), elements(blob(body.shares))];
    // prettier-ignore
    expectProof(bytes(body.proof), 'decryption-proof', [F, author, seed], [[[Y], [[g, 0]]], [[powers(shares, z)], [[powers(as, z), 0]]]]);
    return shares;
  });
  // The Lagrange coefficients of guardians 1 and 2 are 2 and -1.
  const plaintexts = bs.map((b, i) => product(b, second[i], pow(first[i], q - 2n)));
  expect(new Set(plaintexts)).toEqual(new Set([P[3] * P[5], P[4] * P[6]]));
});

it('an election with onions: its fingerprint, box, chains and transcript', async () => {
  const onions = await openOnions({ guardians: 1, votes: [{}, {}], spare: 0, definition: { tripWires: 2 } });
  const board = (await onions.finish()).texts.map((line) => JSON.parse(line));
  const of = (type) => board.filter((entry) => entry.type === type).map(({ author, body }) => ({ author, ...body }));
  const [auditors, M] = [of('auditor-keys'), hex(H('manifest', canonical(board[0].body)))];
  const layerKeys = [
    ...[...auditors, ...of('guardian-key')].map(({ key }) => key),
    ...auditors.map((each) => each.repetitionKey),
  ];
  const ceremony = H(
    'onion-ceremony',
    M,
    auditors.map(({ tripWires }) => tripWires),
  );
  const F = hex(H('election', M, ceremony, Buffer.concat(layerKeys.map(bytes)), Buffer.alloc(0)));
  expect(F).toBe(onions.election.fingerprint);

  const trackers = of('ballot').map(({ ballot }) => H('onion-tracker', F, ballot.card, bytes(ballot.onion)));
  const head = hex(leaf(board.find(({ type }) => type === 'cards')));
  const box = hex(H('box', F, head, head, Buffer.concat(trackers)));
  let chain = hex(
    H(
      'onion-input',
      box,
      0,
      of('trip-wires').map(({ parts }) => parts),
    ),
  );
  for (const { author, input, kept, failed, repeated, parts } of of('mix')) {
    expect([input, kept]).toEqual([chain, 6]);
    chain = hex(H('onion-chain', chain, author, kept, failed, repeated, parts));
  }
  expect(
    of('reveal').map(({ author, chains, tripWires }) => [
      chains,
      hex(H('trip-wire-seed', M, author, bytes(tripWires))),
    ]),
  ).toEqual(auditors.map(({ tripWires }) => [[chain], tripWires]));
  const counted = board.filter(({ type }) => ['box', 'trip-wires', 'mix', 'reveal', 'release'].includes(type));
  const transcript = counted.reduce((before, entry) => hex(H('onion-transcript', before, hex(leaf(entry)))), '');
  expect(transcript).toBe(onionsOf(onions.state).transcript);
});
