import { describe, expect, test } from 'vitest';
import { isStyleOf } from '../format/styles.ts';
import { range } from '../lists.ts';
import { answer, candidates, manifestFor, QUESTION } from '../testing/parties.ts';
import { PlayedElection } from '../testing/played-election.ts';
import { PlayedLink } from '../testing/played-link.ts';
import { placesUnder } from './card-place.ts';
import { contestsOfStyle } from './definition.ts';
import { completeDefinition } from './definition-file.ts';

const question = (id, ...eligible) => ({ ...QUESTION, id, ...(eligible.length > 0 && { eligible }) });
const contests = [
  question('law', { column: 'Faculty', values: ['Law'] }),
  question('freshers', { column: 'Faculty', values: ['Law', 'Arts'] }, { column: 'Year', values: ['1'] }),
  question('chess', { column: 'Societies', values: ['Chess'] }),
  question('go', { column: 'Societies', values: ['Go'] }),
  question('students', { column: 'Role', has: 'none', values: ['Staff'] }),
];
const RANKED = { id: 'chair', kind: 'ranked', title: 'Chair', method: 'irv', candidates: candidates('a', 'b') };

describe('conditions', () => {
  const manifest = manifestFor({ definition: { contests } });
  const placeOf = (fields) => placesUnder(manifest)({ group: '', fields });

  test.each([
    [{ faculty: ['LAW '], Year: ['1'] }, 'set:c8', ['law', 'freshers', 'students']],
    [{ Faculty: ['Arts'], Year: ['2'], Societies: ['Go', 'Chess'], Role: ['Staff'] }, 'set:30', ['chess', 'go']],
    [undefined, 'set:08', ['students']],
  ])('%j gives a card with its own contests', (fields, style, ids) => {
    expect(placeOf(fields)).toEqual({ style, unit: 'all' });
    expect(contestsOfStyle(manifest, style).map(({ id }) => id)).toEqual(ids);
  });

  test('someone who meets none gets no card', () => {
    expect(placeOf({ Role: ['Staff'] }).message).toBe('They may vote on no contest.');
  });

  test('a set has one spelling, and only such an election has sets', () => {
    const styles = ['set:c8', 'set:cc', 'set:c', 'set:c80', 'set:00', 'set:C8', 'set:zz', 'all'];
    expect(styles.filter((style) => isStyleOf(manifest, style))).toEqual(['set:c8']);
    expect(['set:c', 'all', 'other'].filter((style) => isStyleOf(manifestFor(), style))).toEqual(['all']);
  });

  test.each([PlayedElection, PlayedLink])('each contest is counted among its own voters', async (Played) => {
    const played = new Played({ definition: { contests } }).ceremony();
    played.confirmWords?.();
    const cards = played.issue(['set:c8', 'set:38', 'set:88'].map((style) => ({ style })));
    played.open().vote(cards[0], { law: answer('yes'), students: answer('no') });
    played.vote(cards[1], { go: answer('yes'), students: answer('no') });
    const { result } = await (await played.finish()).record().verify();
    const figures = result.contests.map(({ total: { turnout, yes, no } }) => [turnout.eligible, yes, no]);
    expect(figures).toEqual([
      [2, 1, 0],
      [1, 0, 0],
      [1, 0, 0],
      [1, 1, 0],
      [3, 0, 2],
    ]);
  });

  test('500 contests are allowed, and no more', () => {
    const withContests = (count) =>
      completeDefinition({ title: 'T', contests: range(count).map((number) => question(`q${number}`)) });
    expect(withContests(500).contests).toHaveLength(500);
    expect(withContests(501).message).toContain('at most 500 contests');
  });
});

describe('weights', () => {
  const placeOf = (weight, options) =>
    placesUnder(manifestFor({ weights: ['0.5', '1'], ...options }))({ group: '', weight });
  const summed = { definition: { casting: 'link' } };

  test('a voter needs one that fits the scale and the way of counting', () => {
    expect(placeOf('50').weight).toBe(100);
    expect(placeOf('50.5').message).toContain('counted by copies');
    expect(placeOf('50.5', summed).weight).toBe(101);
    expect(placeOf('0.7').message).toContain('too fine');
    expect(placeOf(undefined).message).toBe('They have no weight.');
    expect(placeOf('1', { weights: [] }).message).toContain('this election has none');
    expect(placeOf('0.7', { definition: { weightClasses: ['0.6', '1'] } }).weight).toBe(3);
  });

  test('the board holds cards to the manifest, to their forerunner and to the total', () => {
    const boardWith = (options) => new PlayedLink(options).ceremony().confirmWords();
    const played = boardWith({ weights: ['1'] });
    const [card] = played.issue([{ weight: 9_999_999_999 }]);
    expect(() => played.issue([{}])).toThrow('does not fit');
    expect(() => played.issue([{ weight: 2 }])).toThrow('add up to more');
    expect(() => played.replace({ printed: { ...card.printed, weight: 1 } })).toThrow('another weight');
    expect(played.state.cards.get(played.replace(card).printed.id).weight).toBe(9_999_999_999);
    expect(() => boardWith({}).issue([{ weight: 1 }])).toThrow('does not fit');
    expect(() => boardWith({ weights: ['1'], definition: { contests: [RANKED] } }).issue([{ weight: 101 }])).toThrow(
      'does not fit',
    );
  });

  test("the registrar's certificate covers a card's weight", () => {
    const played = new PlayedLink({ weights: ['1'] }).ceremony().confirmWords();
    const [{ published }] = played.issue([{ weight: 3 }]);
    const verdicts = played.task('checkCards', { cards: [published, { ...published, weight: 4 }] });
    expect(verdicts.map((fault) => fault?.check)).toEqual([undefined, 'card']);
  });
});
