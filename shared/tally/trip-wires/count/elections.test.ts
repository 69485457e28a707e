/** Whole elections with onions and honest authorities. */
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { packagePath } from '@tabella/native/package-root';
import { ballotEntry } from '../../../board/entries.ts';
import { phaseOf } from '../../../board/state.ts';
import { marksOf, randomChoice } from '../../../contests/contest.ts';
import { countContest } from '../../../contests/counting.ts';
import { toBase64Url } from '../../../crypto/bytes.ts';
import { integerSource, seededRandom } from '../../../crypto/random.ts';
import { range } from '../../../lists.ts';
import { statusOf } from '../../../protocol/status.ts';
import { answer, manifestFor, picks, TIMES } from '../../../testing/parties.ts';
import { openOnions, PlayedOnions } from '../../../testing/played-onions.ts';
import { addLayer, encapsulateLayers, wrapLayers } from '../onion/layers.ts';
import { onionsOf } from '../state.ts';

const [YES, NO] = ['yes', 'no'].map((given) => ({ question: answer(given) }));

async function verified(played) {
  const report = await (await played.finish()).record().verify();
  expect(report).toMatchObject({ ok: true, failures: [], blamed: [], fingerprint: played.election.fingerprint });
  return report;
}

it.for([
  { guardians: 1, auditors: 1, kem: 'frodokem-976', tripWires: 1 },
  { guardians: 4, auditors: 3, kem: 'ml-kem-1024', tripWires: 6 },
  { guardians: 2, auditors: 1, kem: 'x-wing', tripWires: 2 },
])(
  '$guardians guardians and $auditors auditors count what voters meant, on $kem',
  async ({ kem, tripWires, ...parties }) => {
    const votes = [YES, YES, { ...YES, council: picks('b', 'c') }, NO];
    const { result, risks } = await verified(await openOnions({ ...parties, definition: { kem, tripWires }, votes }));
    const [question, council] = result.contests.map(({ total }) => total);
    expect(question).toMatchObject({ yes: 3, no: 1, turnout: { eligible: 5, absent: 1, invalid: 0 } });
    expect(council).toMatchObject({ winners: ['b', 'c'], turnout: { valid: 1, blank: 3 } });
    expect(risks[0]).toMatchObject({ contest: 'question', ballots: 4, margin: 1, unnoticed: 4 / (4 + tripWires) });
  },
);

it('every kind of contest counts as it does in the clear', async () => {
  const { contests, languages } = JSON.parse(readFileSync(packagePath('examples', 'every-contest.json'), 'utf8'));
  const played = await openOnions({ definition: { contests, languages }, spare: 5 });
  const [all, below] = [played.manifest.contests, integerSource(seededRandom('choices'))];
  const votes = range(5).map(() =>
    Object.fromEntries(all.map((contest) => [contest.id, randomChoice(contest, below)])),
  );
  votes.forEach((choices, index) => played.vote(played.cards[index], choices));
  const inTheClear = all.map((contest) =>
    countContest(contest, { ballots: votes.map((own) => marksOf(contest, own[contest.id])), eligible: 5, rulings: [] }),
  );
  expect((await verified(played)).result.contests.map(({ total }) => total)).toEqual(inTheClear);
});

it('an empty box gives a result', async () => {
  expect((await verified(await openOnions())).result).toMatchObject({ ballots: 0 });
});

it('an onion that is malformed at any layer, or copied, is invalid and gets nobody blamed', async () => {
  const played = await openOnions({ votes: [YES], spare: 10 });
  const { kem, routeOf } = played.election;
  const route = routeOf(played.cards[0].printed);
  const spare = played.cards.slice(1);
  const fresh = () => encapsulateLayers(kem, route, [played.random(32)])[0];
  const wrappedAgain = (inner, peeled) =>
    fresh()
      .slice(0, peeled)
      .reduceRight((inside, made, layer) => addLayer(route, layer, made, inside), inner);
  const forms = wrapLayers(route, fresh(), played.plaintext(spare[0], NO));

  for (const peeled of range(5)) played.cast(spare.pop(), wrappedAgain(played.random(forms[peeled].length), peeled));
  played.cast(spare.pop(), wrapLayers(route, fresh(), new Uint8Array(route.plaintextLength).fill(1))[0]);
  played.cast(spare.pop(), wrapLayers(route, fresh(), new Uint8Array(route.plaintextLength))[0]);
  for (const onion of [forms[0], forms[0], wrappedAgain(forms[3], 3)]) played.cast(spare.pop(), onion);

  const { result } = await verified(played);
  expect(result.contests[0].total).toMatchObject({ yes: 1, no: 1, turnout: { valid: 2, invalid: 9 } });
  const { stages } = statusOf(played.state).onions.lists[0];
  expect(stages.map(({ failed, repeated }) => `${failed} ${repeated}`)).toEqual(['1 1', '1 0', '1 1', '1 0']);
});

it('each style and unit is mixed on its own, and a copy does not open in another', async () => {
  const styles = [
    { id: 'long', contests: ['question', 'council'] },
    { id: 'short', contests: ['question'] },
  ];
  const units = [{ id: 'north' }, { id: 'south' }];
  const played = await openOnions({ definition: { styles, units, reportByUnit: true }, spare: 0 });
  const [north, south, short] = played.issue([{}, { unit: 'south' }, { style: 'short', unit: 'south' }]);
  played.cast(south, played.vote(north, YES));
  played.vote(short, NO);
  const [question] = (await verified(played)).result.contests;
  expect(onionsOf(played.state).lists.map(({ style, unit }) => `${style} ${unit}`)).toEqual([
    'long north',
    'long south',
    'short south',
  ]);
  expect(question.units.map(({ result }) => [result.yes, result.no, result.turnout.invalid])).toEqual([
    [1, 0, 0],
    [0, 1, 1],
  ]);
});

describe('the board', () => {
  it('does not open voting before every backup drill', async () => {
    const withoutDrill = (draft, id) => (id === 'auditor-2' && draft.type === 'backup-drill' ? false : undefined);
    const played = await new PlayedOnions().run(withoutDrill);
    expect(() => played.open()).toThrow(/waits for the backup drill of auditor-2\./);
    expect(phaseOf((await played.run()).open().state)).toBe('open');
  });

  it('refuses a key that is none', () => {
    const played = new PlayedOnions();
    for (const key of [new Uint8Array(1568).fill(0xff), new Uint8Array(32)])
      expect(() => played.post('guardian-1', 'guardian-key', { key: toBase64Url(key) })).toThrow(
        /no key of ml-kem-1024/,
      );
    expect(() => played.post('guardian-1', 'key-commitment', { hash: '0'.repeat(64) })).toThrow(/no such entry/);
  });

  it('takes each step of the count once, in its turn, and for this count only', async () => {
    const played = await openOnions({ votes: [YES] });
    const [taken, refusals] = [[], []];
    const offer = (id, { type, body }, change = {}) => played.offer(played.sign(id, type, { ...body, ...change }));
    const other = '0'.repeat(64);
    const ELSEWHERE = {
      box: { hash: other },
      'trip-wires': { box: other },
      mix: { input: other },
      reveal: { chains: [other] },
    };
    await played.finish((draft, id) => {
      if (taken.length > 0) refusals.push(offer(...taken.at(-1))?.refused === 'out-of-turn');
      if (ELSEWHERE[draft.type]) refusals.push(offer(id, draft, ELSEWHERE[draft.type])?.refused === 'conflict');
      if (draft.type === 'mix' && id !== 'guardian-2')
        refusals.push(offer('guardian-2', draft)?.refused === 'out-of-turn');
      if (draft.type !== 'release')
        refusals.push(
          offer('auditor-1', { type: 'release', body: { key: toBase64Url(new Uint8Array(32)) } })?.refused ===
            'out-of-turn',
        );
      taken.push([id, draft]);
    });
    expect(taken.map(([, { type }]) => type).join(' ')).toMatch(
      /^(box ){4}(trip-wires ){2}(mix ){4}(reveal ){2}release release$/,
    );
    expect(refusals).not.toContain(false);
    expect(phaseOf(played.state)).toBe('finished');
  });
});

it.for([
  ['ballot-form', (played, card) => played.signed(card, played.wrap(card, YES).subarray(1))],
  [
    'ballot-signature',
    (played, card) => ({ ...played.signed(played.cards[1], played.wrap(card, YES)), card: card.printed.id }),
  ],
  [
    'ballot-signature',
    (played, card) => ({ ...played.signed(card, played.wrap(card, YES)), onion: toBase64Url(played.wrap(card, NO)) }),
  ],
])('a server that puts a bad onion on the board fails %s', async ([check, make]) => {
  const played = await openOnions({ spare: 2 });
  played.offer(ballotEntry(played.manifest, { ballot: make(played, played.cards[0]) }));
  expect((await played.record().verify()).failures).toMatchObject([{ check, party: 'server' }]);
});

it('a server that publishes another result is named', async () => {
  const played = await openOnions({ votes: [YES] });
  const result = await (await played.close(TIMES.closes).endCards().run()).result();
  Object.assign(result.contests[0].total, { yes: 0, no: 1 });
  played.post('server', 'result', played.resultBody(result));
  expect((await played.record().verify()).failures).toMatchObject([{ check: 'result', party: 'server' }]);
});

it.for([
  [{ auditors: 0 }, /needs an auditor/],
  [{ auditors: 1, overrides: { quorum: 3 } }, /needs all 4 guardians/],
  [{ auditors: 1, overrides: { kem: undefined } }, /This suite needs it/],
  [{ auditors: 1, overrides: { suite: 'ristretto255' } }, /has no such setting/],
])('a manifest is refused with %j', ([options, message]) => {
  const definition = { suite: 'post-quantum', kem: 'x-wing', tripWires: 1 };
  expect(() => manifestFor({ definition, ...options })).toThrow(message);
});
