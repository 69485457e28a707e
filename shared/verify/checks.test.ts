/** For every check, and every way to fail it, a record that fails that check alone and names the right party. */
import { beforeAll, describe, expect, it } from 'vitest';
import { ballotEntry } from '../board/entries.ts';
import { canonicalJson } from '../canonical-json.ts';
import { concat, piece, toBase64Url, utf8 } from '../crypto/bytes.ts';
import { power } from '../crypto/group.ts';
import { ristretto255 as group } from '../crypto/ristretto255.ts';
import { addToScalar, changeElement, flipBit, overwrite } from '../crypto/testing/changes.ts';
import { checksOf } from '../protocol/check-lists.ts';
import { fail } from '../refusal.ts';
import { ceremonyOf } from '../tally/shuffle/ceremony.ts';
import * as forge from '../testing/forgeries.ts';
import { indexOf, nth, recode } from '../testing/forgeries.ts';
import { answer, COUNCIL, party, picks, QUESTION, TIMES } from '../testing/parties.ts';
import { PlayedElection, openElection } from '../testing/played-election.ts';

const OUTSIDE = new Uint8Array(32).fill(0xff);
const ZEROS = '0'.repeat(64);
const LOT = { type: 'lot', contest: 'council', order: ['c', 'b'] };
const SMALL = { guardians: 3, overrides: { quorum: 2 } };

let played, late, replacement;
beforeAll(async () => {
  played = openElection({
    ...SMALL,
    definition: { contests: [QUESTION, { ...COUNCIL, writeIns: 1 }] },
    votes: [
      { question: answer('yes'), council: picks('a', 'b') },
      { question: answer('no'), council: picks('a', 'c') },
    ],
  });
  late = played.confirmed(played.cards[2], {});
  replacement = played.replace(played.cards[2]);
  await (await played.finish()).publish([LOT]);
});

const forged = (change) => () => played.record().forge(change);
const damaged = (change) => () => {
  const record = played.record();
  change(record);
  return record;
};
const edited = (type, position, change) => forged((entries) => change(nth(entries, type, position).body, entries));
const dropped = (type, position = 0) => forged((entries) => entries.splice(indexOf(entries, type, position), 1));
const endingBefore = (type) => forged((entries) => entries.splice(indexOf(entries, type)));
const repeated = (type) =>
  forged((entries) => entries.splice(indexOf(entries, type), 0, structuredClone(nth(entries, type))));
const movedBefore = (type, position, target) =>
  forged((entries) => {
    const [entry] = entries.splice(indexOf(entries, type, position), 1);
    entries.splice(indexOf(entries, target), 0, entry);
  });
const retyped = (type, change) => () => forge.withText(played, type, change);
const unsigned = (type, change) =>
  retyped(type, (text) => {
    const entry = JSON.parse(text);
    change(entry);
    return canonicalJson(entry);
  });
const spoil = (scheme) => (entry) =>
  (entry.signature[scheme] = recode(entry.signature[scheme], (bytes) => flipBit(bytes, 40)));
const blobOf = (type, key) =>
  nth(
    played.texts.map((text) => JSON.parse(text)),
    type,
  ).body[key];
const inNote = (change) => damaged((record) => (record.note = change(record.note)));
const spoilLine = (line) =>
  inNote((note) => {
    const lines = note.split('\n');
    return lines
      .with(
        line,
        lines[line].replace(/.(?=.{20}$)/, (old) => (old === 'A' ? 'B' : 'A')),
      )
      .join('\n');
  });
const secondReading = (change) =>
  damaged((record) => {
    const readings = [record.texts, change(record.texts)];
    record.entries = async function* () {
      yield* readings.shift();
    };
  });

/** A ceremony in which guardian 2 cheats from the start, and all sign keys nonetheless. */
const cheating = (change) => () => {
  const other = new PlayedElection(SMALL).share((own, id) =>
    id === 'guardian-2' ? { ...own, ...change(own, firstGuardians()) } : own,
  );
  const { keyCount, slotCount } = ceremonyOf(other.manifest, other.backend);
  const [keys, codesKeys] = [keyCount, slotCount].map((count) =>
    toBase64Url(concat(Array(count).fill(group.generator))),
  );
  for (const id of other.guardians) other.post(id, 'key-confirmation', { keys, codesKeys });
  return other.record();
};
const firstGuardians = () => new PlayedElection(SMALL).task('contribute', { number: 1, seed: new Uint8Array(32) });
const commitments = (change) => cheating((own) => ({ commitments: recode(own.commitments, change) }));
const signedKeys = (key, change) =>
  forged((entries) => {
    for (const { type, body } of entries) if (type === 'key-confirmation') body[key] = recode(body[key], change);
  });

const cards = (change) => () => forge.withCards(played, change);
/** Changes the card that voted first, or one that never did. */
const card = (change, position = 2) =>
  cards((all) => all.map((each) => (each.id === played.cards[position].printed.id ? change(each) : each)));
const certified = (parts, options?) => card((each) => forge.certifiedAgain(played, { ...each, ...parts }, options));
const sharing = (key) => () => forge.withSharedKey(played, key, played.cards[0], played.cards[2]);
const ballot = (change) => () => forge.withBallot(played, change);
const ballotPart = (key, change) => ballot((own) => ({ [key]: recode(own[key], change) }));
const confirmed = (change) => () => forge.withConfirmed(played, change);
const blob = (type, position, key, change) => () => forge.withBlob(played, type, position, key, change);
const resultAt = (position, change) =>
  forged((entries, record) => record.changeResult(nth(entries, 'result', position), change));
const lastResult = (change) => resultAt(-1, change);
const swapRows = (bytes) => concat([piece(bytes, 32, 1), piece(bytes, 32, 0), bytes.subarray(64)]);

// Each case: what is wrong, the party to be named, the message, and the record.
// prettier-ignore
const CASES = {
  record: [
    ['no entries', null, /no entries/, damaged((record) => (record.texts = []))],
    ...[['cards', 'cards'], ['shuffle', 'output'], ['shuffle', 'proof'], ['decryption', 'shares']].flatMap(([type, key]) => [
      [`missing ${key} of ${type}`, null, /is missing/, damaged(({ blobs }) => blobs.delete(blobOf(type, key)))],
      [`changed ${key} of ${type}`, null, /not match/, damaged(({ blobs }) => blobs.set(blobOf(type, key), utf8('x')))],
    ]),
    ['a source that cannot be read', null, /Lost/, damaged((record) => (record.blob = () => fail('unavailable', 'Lost')))],
    ['another entry at the second reading', null, /changed while/, secondReading((texts) => texts.with(-1, texts.at(-2)))],
    ['fewer entries at the second reading', null, /changed while/, secondReading((texts) => texts.slice(0, -1))],
    ['more entries at the second reading', null, /changed while/, secondReading((texts) => [...texts, texts[1]])],
  ],
  checkpoint: [
    ['no note', null, /not a signed note/, inNote(() => 'checkpoint')],
    ['another board', null, /another election/, damaged((record) => Object.assign(record, { electionId: 'other' }).signCheckpoint())],
    ['no signature by the server', null, /server did not sign/, inNote((note) => note.replace(/— tabella\/test .*\n/, ''))],
    ['a bad signature', null, /server did not sign/, spoilLine(4)],
    ['a bad cosignature', null, /cosignature of guardian-2/, spoilLine(6)],
    ['a lost last entry', null, /covers \d+ entries/, damaged(({ texts }) => texts.pop())],
    ['an added entry', null, /covers \d+ entries/, damaged(({ texts }) => texts.push(texts[1]))],
    ['two entries swapped', null, /not those/, damaged(({ texts }) => texts.splice(1, 2, texts[2], texts[1]))],
  ],
  'entry-format': [
    ['a manifest that is no JSON', null, /Entry 0.*not JSON/, retyped('manifest', () => '')],
    ['a quorum of a minority', null, /quorum/, edited('manifest', 0, (body) => (body.quorum = 1))],
    ['two guardians with one key', null, /share a key/, edited('manifest', 0, ({ authorities: { guardians } }) => (guardians[1] = guardians[0]))],
    ['no JSON', 'server', /not JSON/, retyped('opened', (text) => text.slice(1))],
    ['a second spelling', 'server', /canonical/, retyped('ballot', (text) => text.replace(':', ': '))],
    ['an unknown version', 'server', /versions 1 and 2 only/, unsigned('opened', (entry) => (entry.version = 3))],
    ["another version than the manifest's", 'server', /of version 1/, unsigned('opened', (entry) => (entry.version = 1))],
    ['an unknown type', 'server', /type/, forged((entries) => (nth(entries, 'opened').type = 'pause'))],
    ['an unknown field', 'server', /note/, edited('opened', 0, (body) => (body.note = ''))],
    ['an author of the wrong role', 'server', /author/, forged((entries) => (nth(entries, 'closed').author = 'registrar'))],
    ['a share too few', 'server', /one sealed share/, edited('key-shares', 0, (body) => body.shares.pop())],
    ['a sealed share of one byte', 'server', /wrong length/, edited('key-shares', 0, (body) => (body.shares[1] = 'AA'))],
    ['a master key of one byte', 'server', /master key/, edited('cards', 0, (body) => (body.masterKeys[1] = 'AA'))],
    ['a key too few', 'server', /number of keys/, signedKeys('keys', (bytes) => bytes.subarray(32))],
    ['a master key too few', 'server', /master key/, edited('cards', 0, (body) => body.masterKeys.pop())],
    ['a blob that is no list', 'server', /no list/, blob('cards', 0, 'cards', (bytes) => bytes.subarray(1))],
    ['unsorted cards', 'server', /not sorted/, cards((all) => all.toReversed())],
    ['one card twice', 'server', /not sorted/, cards((all) => [all[0], ...all])],
    ['an unknown style', 'server', /style or reporting unit/, certified({ style: 'other' })],
    ['an unknown unit', 'server', /style or reporting unit/, certified({ unit: 'other' })],
    ['a card without tables', 'server', /card is malformed/, certified({ tables: [] })],
  ],
  'entry-signature': [
    ['a changed manifest', null, /Entry 0.*not signed/, unsigned('manifest', ({ body }) => (body.sample = true))],
    ['a bad Ed25519 half', 'server', /by registrar/, unsigned('cards', spoil('ed25519'))],
    ['a bad ML-DSA half', 'server', /by guardian-1/, unsigned('box', spoil('mldsa65'))],
    ['a changed body', 'server', /by server/, unsigned('closed', ({ body }) => (body.byOfficial = true))],
    ["another guardian's signature", 'server', /by guardian-3/, unsigned('box', (entry) => (entry.author = 'guardian-3'))],
    ['a guardian that the manifest lacks', 'server', /by guardian-4/, forged((entries) => (nth(entries, 'box').author = 'guardian-4'))],
    ['an entry of another election', 'server', /for this election/, retyped('opened', () => openElection(SMALL).texts.at(-1))],
  ],
  'entry-order': [
    ['no manifest first', null, /begins with its manifest/, forged((entries) => entries.unshift(entries[1]))],
    ['a second manifest', 'server', /one manifest/, repeated('manifest')],
    ['shares before all have committed', 'server', /round before/, dropped('key-commitment', 2)],
    ['other commitments than announced', 'server', /than it announced/, edited('key-commitment', 1, (body) => (body.hash = ZEROS))],
    ['guardians that sign different keys', 'server', /other keys/, edited('key-confirmation', 1, (body) => (body.codesKeys = recode(body.codesKeys, swapRows)))],
    ['cards without every guardian', 'server', /need the keys/, dropped('key-confirmation', 2)],
    ["a gap in the registrar's chain", 'server', /does not follow/, edited('cards', 1, (body) => (body.previous = null))],
    ['a ballot before the opening', 'server', /not opened/, movedBefore('ballot', 0, 'opened')],
    ['a ballot after the close', 'server', /has closed/, movedBefore('ballot', 0, 'box')],
    ['a ballot twice', 'server', /voted already/, repeated('ballot')],
    ['a second ballot of one card', 'server', /voted already/, forged((entries) => entries.splice(indexOf(entries, 'closed'), 0, JSON.parse(ballotEntry(played.manifest, played.confirmed(played.cards[0], {})))))],
    ['a ballot of a revoked card', 'server', /revoked/, forged((entries) => entries.splice(indexOf(entries, 'closed'), 0, JSON.parse(ballotEntry(played.manifest, late))))],
    ['a ballot of no card', 'server', /no such card/, ballot(() => ({ card: ZEROS.slice(32) }))],
    ['a signature on another box', 'server', /another box/, edited('box', 1, (body) => (body.hash = ZEROS))],
    ['a ballot dropped from under the guardians', 'server', /another box/, damaged((record) => { record.texts.splice(record.texts.findIndex((text) => text.includes('"type":"ballot"')), 1); record.signCheckpoint(); })],
    ['a batch moved behind the close by the server', 'server', /another box/, damaged((record) => { const at = played.state.closed.index; record.texts.splice(at - 1, 2, record.texts[at], record.texts[at - 1]); record.signCheckpoint(); })],
    ['mixing before a quorum signed the box', 'server', /after the signed box/, dropped('box', 1)],
    ['a shuffle that nobody asked for', 'server', /not the turn/, dropped('mix-turn')],
    ['one guardian that mixes twice', 'server', /mixed this list already/, edited('mix-turn', 1, (body) => (body.guardian = 'guardian-1'))],
    ['a shuffle from a fork of the board', 'server', /saw other shuffles/, edited('shuffle', 1, (body, entries) => (body.chain = nth(entries, 'shuffle').body.chain))],
    ['a decryption from a fork of the board', 'server', /saw other shuffles/, edited('decryption', 0, (body, entries) => (body.chain = nth(entries, 'shuffle').body.chain))],
    ['decrypting a short chain', 'server', /whole quorum/, edited('decryption', 0, (body, entries) => (body.shuffle = indexOf(entries, 'shuffle')))],
    ['a result before its decryptions', 'server', /mixed and decrypted/, dropped('decryption', -1)],
    ['a second result with no new ruling', 'server', /adds one ruling/, repeated('result')],
  ],
  ceremony: [
    ['a bad proof', 'guardian-2', /does not prove/, cheating(({ proof }) => ({ proof: recode(proof, (bytes) => changeElement(group, bytes, 0)) }))],
    ["another guardian's commitments and proof", 'guardian-2', /does not prove/, cheating((_, { commitments, proof }) => ({ commitments, proof }))],
    ['a constant term that it does not know', 'guardian-2', /does not prove/, commitments((bytes) => changeElement(group, bytes, 0))],
    ['a degree too many', 'guardian-2', /not 2 elements/, commitments((bytes) => concat([bytes, bytes.subarray(bytes.length / 2)]))],
    ['a degree too few', 'guardian-2', /not 2 elements/, commitments((bytes) => bytes.subarray(0, bytes.length / 2))],
    ['a commitment outside the group', 'guardian-2', /not 2 elements/, commitments((bytes) => overwrite(bytes, bytes.length - 32, OUTSIDE))],
    ['the identity as a commitment', 'guardian-2', /identity/, commitments((bytes) => overwrite(bytes, bytes.length - 32, group.identity))],
  ],
  keys: [
    ['a key that someone chose', null, /do not follow/, signedKeys('keys', (bytes) => overwrite(bytes, 32, power(group, group.generator, 7n)))],
    ['a codes key outside the group', null, /outside the group/, signedKeys('codesKeys', (bytes) => overwrite(bytes, 32, OUTSIDE))],
    ['the identity as a codes key', null, /identity/, signedKeys('codesKeys', (bytes) => overwrite(bytes, 32, group.identity))],
  ],
  card: [
    ['the identity as its key', 'registrar', /identity, or outside/, certified({ key: group.identity })],
    ['a key outside the group', 'registrar', /identity, or outside/, certified({ key: OUTSIDE })],
    ['two keys', 'registrar', /identity, or outside/, certified({ key: concat([group.generator, group.generator]) })],
    ['no certificate', 'registrar', /form of this election/, card((each) => ({ ...each, certificate: utf8('x') }))],
    ['a certificate of another time', 'registrar', /form of this election/, certified({}, { time: TIMES.opens })],
    ['a certificate for another election', 'registrar', /another election/, certified({}, { subject: { fingerprint: ZEROS } })],
    ['a certificate for another card', 'registrar', /another card/, certified({}, { subject: { card: ZEROS.slice(32) } })],
    ['a certificate by the server', 'registrar', /did not sign/, certified({}, { issuer: 'server' })],
    ["another card's key", 'registrar', /repeats a key/, sharing('key')],
    ["another card's confirmation key", 'registrar', /repeats a key/, sharing('confirmationKey')],
    ["another card's signing key", 'registrar', /repeats a key/, sharing('signingKey')],
    ['the key of a card of an earlier batch', 'registrar', /repeats a key/, () => forge.withSharedKey(played, 'key', replacement, played.cards[2])],
    ['an uncertified confirmation key', 'registrar', /another card/, card((each) => ({ ...each, confirmationKey: party('server').signer.publicKey }))],
    ['an uncertified table, on a card that voted', 'registrar', /another card/, card((each) => ({ ...each, tables: each.tables.with(0, ZEROS) }), 0)],
  ],
  'ballot-form': [
    ['an element too many', 'server', /size/, ballotPart('vote', (bytes) => concat([bytes, group.generator]))],
    ['no vote', 'server', /size/, ballotPart('vote', () => new Uint8Array())],
    ['a code too few', 'server', /size/, ballotPart('codes', (bytes) => bytes.subarray(32))],
    ['a vote that begins with the identity', 'server', /identity/, ballotPart('vote', (bytes) => overwrite(bytes, 0, group.identity))],
    ['codes that begin with the identity', 'server', /identity/, ballotPart('codes', (bytes) => overwrite(bytes, 0, group.identity))],
    ['a write-in outside the group', 'server', /write-in/, ballotPart('vote', (bytes) => overwrite(bytes, bytes.length - 32, OUTSIDE))],
  ],
  'ballot-signature': [
    ["another card's key", 'server', /not signed/, confirmed((own) => forge.confirmedAnyway(played, played.cards[0], forge.signedAgain(played, played.cards[1], own.ballot)))],
    ['no signature', 'server', /not signed/, confirmed((own) => forge.confirmedAnyway(played, played.cards[0], { ...own.ballot, signature: '' }))],
  ],
  'ballot-proof': [
    ['a changed vote', 'server', /proof fails/, ballotPart('vote', (bytes) => changeElement(group, bytes, 1))],
    ['a changed write-in', 'server', /proof fails/, ballotPart('vote', (bytes) => changeElement(group, bytes, bytes.length / 32 - 1))],
    ['a changed code', 'server', /proof fails/, ballotPart('codes', (bytes) => changeElement(group, bytes, 1))],
    ['a vote outside the group', 'server', /outside the group/, ballotPart('vote', (bytes) => overwrite(bytes, 32, OUTSIDE))],
    ['a code outside the group', 'server', /outside the group/, ballotPart('codes', (bytes) => overwrite(bytes, 32, OUTSIDE))],
    ['a second spelling of a response', 'server', /proof fails/, ballotPart('proof', (bytes) => addToScalar(group, bytes, bytes.length - 32, group.scalars.order))],
    ['no proof', 'server', /proof fails/, ballotPart('proof', () => new Uint8Array())],
    ["a copy of another card's ballot", 'server', /proof fails/, ballot(({ card }, other) => ({ ...other, card }))],
  ],
  'ballot-locks': [
    ['a lock too few', 'server', /2 different/, confirmed(({ locks }) => ({ locks: locks.slice(1) }))],
    ['a lock too many', 'server', /2 different/, confirmed(({ locks, ballot }) => ({ locks: [...locks, forge.lockBy(played, 'guardian-3', ballot)] }))],
    ['one guardian twice', 'server', /2 different/, confirmed(({ locks }) => ({ locks: [locks[0], locks[0]] }))],
    ['locks out of order', 'server', /in order/, confirmed(({ locks }) => ({ locks: locks.toReversed() }))],
    ['a guardian that the manifest lacks', 'server', /2 different/, confirmed(({ locks, ballot }) => ({ locks: [locks[0], forge.lockBy(played, 'guardian-4', ballot)] }))],
    ["one guardian's lock under another's name", 'server', /lock of guardian-3/, confirmed(({ locks }) => ({ locks: [locks[0], { ...locks[1], guardian: 'guardian-3' }] }))],
    ['a lock for another card', 'server', /lock of guardian-2/, confirmed(({ locks }, other) => ({ locks: [locks[0], other.locks[1]] }))],
    ['locks for another ballot of the card', 'server', /lock of guardian-1/, confirmed(() => ({ locks: played.confirmed(played.cards[0], {}).locks }))],
  ],
  'ballot-confirmation': [
    ["another card's code", 'server', /not confirmed/, confirmed(({ ballot }) => ({ confirmation: played.confirmation(played.cards[1], ballot) }))],
    ['that of another ballot of the card', 'server', /not confirmed/, confirmed(() => ({ confirmation: played.confirmed(played.cards[0], {}).confirmation }))],
  ],
  shuffle: [
    ['a changed vote', 'guardian-1', /proof of shuffle fails/, blob('shuffle', 0, 'output', (bytes) => changeElement(group, bytes, 2))],
    ['a changed vote in the last shuffle of all', 'guardian-2', /proof of shuffle fails/, blob('shuffle', -1, 'output', (bytes) => changeElement(group, bytes, 3))],
    ['a dropped ballot', 'guardian-1', /wrong size/, blob('shuffle', 0, 'output', (bytes) => concat([piece(bytes, 32, 0), piece(bytes, 32, 2)]))],
    ['the identity', 'guardian-2', /identity/, blob('shuffle', 1, 'output', (bytes) => overwrite(bytes, 0, group.identity))],
    ['a value outside the group', 'guardian-1', /fails|outside/, blob('shuffle', 0, 'output', (bytes) => overwrite(bytes, 64, OUTSIDE))],
    ['a proof cut short', 'guardian-2', /wrong size/, blob('shuffle', 1, 'proof', (bytes) => bytes.subarray(32))],
    ['a changed response', 'guardian-2', /proof of shuffle fails/, blob('shuffle', 1, 'proof', (bytes) => addToScalar(group, bytes, bytes.length - 32, 1n))],
    ["another guardian's shuffle as its own", 'guardian-3', /proof of shuffle fails/, forged((entries) => (nth(entries, 'mix-turn').body.guardian = nth(entries, 'shuffle').author = 'guardian-3'))],
    ['the shuffle before as its own', 'guardian-2', /proof of shuffle fails/, edited('shuffle', 1, (body, entries) => Object.assign(body, nth(entries, 'shuffle').body, { turn: body.turn, chain: body.chain }))],
  ],
  // The server published a result without a quorum of proven shares. The guardian is blamed beside it.
  decryption: [
    ['a changed share', 'server', /List 0 has 1 proven/, blob('decryption', 0, 'shares', (bytes) => changeElement(group, bytes, 1)), 'guardian-1'],
    ['shares in another order', 'server', /List 0 has 1 proven/, blob('decryption', 1, 'shares', swapRows), 'guardian-2'],
    ['a share outside the group', 'server', /List 1 has 1 proven/, blob('decryption', 2, 'shares', (bytes) => overwrite(bytes, 0, OUTSIDE)), 'guardian-1'],
    ['a share too few', 'server', /List 1 has 1 proven/, blob('decryption', 3, 'shares', (bytes) => bytes.subarray(32)), 'guardian-2'],
    ['no proof', 'server', /1 proven/, edited('decryption', 0, (body) => (body.proof = '')), 'guardian-1'],
    ["another guardian's shares", 'server', /1 proven/, edited('decryption', 1, (body, entries) => Object.assign(body, nth(entries, 'decryption').body)), 'guardian-2'],
  ],
  complete: [
    ['in the ceremony', null, /ceremony is not complete/, endingBefore('key-confirmation')],
    ['before the opening', null, /not opened/, endingBefore('opened')],
    ['before the close', null, /still open/, endingBefore('closed')],
    ['before the box is signed', null, /signed the box/, endingBefore('box')],
    ['before the decryption', null, /still being mixed/, endingBefore('decryption')],
    ['before the result', null, /still being mixed/, endingBefore('result')],
  ],
  result: [
    ['a moved vote', 'server', /contest "question"/, lastResult(({ contests }) => Object.assign(contests[0].total, { yes: 2, no: 0 }))],
    ['another winner', 'server', /contest "council"/, lastResult(({ contests }) => (contests[1].total.winners = ['a', 'b']))],
    ['a smaller electorate', 'server', /contest "question"/, lastResult(({ contests }) => contests[0].total.turnout.eligible--)],
    ['a contest left out', 'server', /contest "council"/, lastResult(({ contests }) => contests.pop())],
    ['another number of ballots', 'server', /ballots give\.$/, lastResult((body) => body.ballots++)],
    ['a lot over those who are not tied', 'server', /ruling is not allowed/, lastResult(({ rulings }) => (rulings[0].order = ['c', 'a']))],
    ['a ruling on no contest', 'server', /no contest "other"/, lastResult(({ rulings }) => (rulings[0].contest = 'other'))],
    ['a false result that a true one replaced', 'server', /contest "question"/, resultAt(0, ({ contests }) => contests[0].total.yes++)],
  ],
};

it('the record that all forgeries begin with verifies, and so does one that is only signed again', async () => {
  const rewritten = forged(
    (entries) => (nth(entries, 'cards').body.masterKeys.reverse(), (nth(entries, 'opened').body.at = TIMES.created)),
  )();
  expect(rewritten.texts).not.toEqual(played.texts);
  for (const record of [played.record(), rewritten, ballot(() => ({}))()]) {
    expect(await record.verify()).toMatchObject({ ok: true, blamed: [], result: { rulings: [LOT] } });
  }
});

it('no check is left out', () => {
  expect(Object.keys(CASES).filter((check) => CASES[check].length > 0)).toEqual(checksOf(played.manifest));
});

describe.each(Object.entries(CASES))('%s', (check, cases) => {
  it.for(cases)('%s', async ([, party, message, make, blamed]) => {
    const report = await make().verify();
    expect(report.failures).toEqual([{ check, party, message: expect.stringMatching(message) }]);
    expect(report).toMatchObject({ ok: false, result: null, blamed: blamed ? [{ party: blamed }] : [] });
  });
});

it('of two faults, the earlier is reported', async () => {
  const record = confirmed(() => ({ locks: [] }))().forge((entries) => entries.push(nth(entries, 'opened')));
  expect((await record.verify()).failures).toMatchObject([{ check: 'ballot-locks' }]);
});
