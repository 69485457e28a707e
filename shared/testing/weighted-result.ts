/** Results of elections with weights, counted from plain ballots. */
import { blankChoice, marksOf } from '../contests/contest.ts';
import { sum } from '../count/exact.ts';
import { wholeWeight } from '../count/weight.ts';
import { weighingOf } from '../format/weighing.ts';
import { accepted } from '../refusal.ts';
import { plainTotals } from '../tally/sum/plain-totals.ts';
import { resultOf } from './counted.ts';
import { answer, candidates, manifestFor, QUESTION } from './parties.ts';

/** Each voter has a `weight` as on a roll, perhaps a `unit`, and either `choices` by contest or what they are counted `as`. */
export function weightedResult(definition, roll) {
  const weights = roll.map(({ weight }) => weight);
  const manifest = manifestFor({ definition: { casting: 'link', ...definition }, weights });
  const voters = roll.map((voter) => ({
    unit: 'all',
    as: 'cards',
    ...voter,
    weight: wholeWeight(manifest.weights, voter.weight),
  }));
  const inUnits = manifest.units.map(({ id }) => [id, voters.filter(({ unit }) => unit === id)]);
  const listOf = (contest, unit, members) => {
    const votes = members.flatMap(({ weight, choices }) =>
      choices ? [{ weight, marks: accepted(marksOf(contest, choices[contest.id] ?? blankChoice(contest))) }] : [],
    );
    const opened = {
      sums: () => ({ ballots: [], sums: plainTotals(contest, votes) }),
      copies: () => ({ ballots: votes.flatMap(({ weight, marks }) => Array(weight).fill(marks)) }),
      none: () => ({ ballots: votes.map(({ marks }) => marks) }),
    };
    return {
      contest: contest.id,
      unit: manifest.reportByUnit ? unit : null,
      ...opened[weighingOf(manifest, contest)](),
    };
  };
  const electorateOf = (members, size) => ({
    ...Object.fromEntries(
      ['cards', 'paper', 'struckOff'].map((part) => [part, sum(members.filter(({ as }) => as === part).map(size))]),
    ),
    voted: sum(members.filter(({ choices }) => choices).map(size)),
  });
  const lists = manifest.contests.flatMap((contest) => inUnits.map(([id, members]) => listOf(contest, id, members)));
  const electorates = inUnits.map(([id, members]) => [
    id,
    { ...electorateOf(members, () => 1), weight: electorateOf(members, ({ weight }) => weight) },
  ]);
  const ballots = voters.filter(({ choices }) => choices).length;
  return { manifest, lists, result: resultOf(manifest, lists, Object.fromEntries(electorates), { ballots }) };
}

const three = { candidates: candidates('a', 'b', 'c') };
const parties = [
  { id: 'red', name: 'Red', candidates: candidates('a', 'b') },
  { id: 'blue', name: 'Blue', candidates: candidates('c') },
];

export const EVERY_WEIGHING = [
  { ...QUESTION, by: 'both', quorum: '1/2' },
  { id: 'chair', kind: 'choose', title: 'Chair', by: 'heads', ...three },
  { id: 'auditor', kind: 'choose', title: 'Auditor', writeIns: 1, ...three },
  { id: 'panel', kind: 'approval', title: 'Panel', ...three },
  { id: 'board', kind: 'ranked', title: 'Board', method: 'stv-scottish', seats: 2, ...three },
  { id: 'name', kind: 'ranked', title: 'Name', method: 'schulze', ...three },
  { id: 'lists', kind: 'list', title: 'Lists', method: 'dhondt', seats: 2, threshold: '5%', lists: parties },
  { id: 'score', kind: 'score', title: 'Score', maxScore: 2, ...three },
  { id: 'star', kind: 'star', title: 'Star', maxScore: 2, ...three },
  { id: 'grades', kind: 'majority-judgment', title: 'Grades', grades: candidates('good', 'poor'), ...three },
];

/** A ballot of all those contests, from a voter who likes the candidates in this order. */
function preferring(given, order, writeIn?) {
  const [first, second] = order;
  const scores = [...'abc'].map((id) => 2 - order.indexOf(id));
  return {
    question: answer(given),
    chair: { kind: 'choose', candidates: [first] },
    auditor: { kind: 'choose', ...(writeIn ? { candidates: [], writeIns: [writeIn] } : { candidates: [first] }) },
    panel: { kind: 'approval', candidates: [first, second] },
    board: { kind: 'ranked', ranking: [...order] },
    name: { kind: 'ranked', ranking: [...order] },
    lists: { kind: 'list', list: first === 'c' ? 'blue' : 'red', candidates: [first] },
    score: { kind: 'score', scores },
    star: { kind: 'star', scores },
    grades: { kind: 'majority-judgment', grades: scores.map((score) => (score > 0 ? 'good' : 'poor')) },
  };
}

/** Eight owners with 23 parts. Three say Yes with 5 parts, and one says No with as many. `spell` writes parts as a weight. */
export function ownersResult(spell = (parts) => String(parts / 4)) {
  const owners = [
    [1, 'north', { choices: preferring('yes', 'abc') }],
    [1, 'north', { choices: preferring('yes', 'acb') }],
    [5, 'north', { choices: preferring('no', 'cba') }],
    [2, 'north', { choices: {} }],
    [3, 'south', { choices: preferring('yes', 'bac', 'Dee') }],
    [8, 'south', {}],
    [2, 'south', { as: 'paper' }],
    [1, 'south', { as: 'struckOff' }],
  ];
  return weightedResult(
    { contests: EVERY_WEIGHING, units: [{ id: 'north' }, { id: 'south' }], reportByUnit: true },
    owners.map(([parts, unit, rest]) => ({ weight: spell(parts), unit, ...rest })),
  );
}
