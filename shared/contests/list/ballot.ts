import { at, range } from '../../lists.ts';
import { refuse } from '../../refusal.ts';
import type { BallotRules } from '../common/ballot-rules.ts';
import { blanks, named, type Option } from '../common/marks.ts';
import { draw } from '../common/picks.ts';
import type { Candidate } from '../common/schema.ts';
import type { List, ListChoice } from './schema.ts';

/** What each option of the second field stands for, up to the blanks. */
function linesOf({ lists, cumulation }: List): { list: number; candidate: Candidate; repeat: number }[] {
  return lists.flatMap(({ candidates }, list) =>
    candidates.flatMap((candidate) => range(cumulation, 1).map((repeat) => ({ list, candidate, repeat }))),
  );
}

export const listBallot: BallotRules<List, ListChoice> = {
  slate: ({ seats, lists }) => ({ seats, lists, candidates: lists.flatMap(({ candidates }) => candidates) }),
  fields: (contest) => [
    { heading: { type: 'list' }, slots: 1, options: [...contest.lists.map(named), ...blanks(1)] },
    {
      heading: { type: 'candidates' },
      slots: contest.seats,
      options: [
        ...linesOf(contest).map(({ list, candidate: { id, name }, repeat }): Option => {
          const option = { type: 'named', id, name, list: at(contest.lists, list).name } as const;
          return contest.cumulation > 1 ? { ...option, number: repeat } : option;
        }),
        ...blanks(contest.seats),
      ],
    },
  ],
  marks(contest, choice) {
    const { lists, seats, cumulation, panachage } = contest;
    const chosenList = choice.list === null ? lists.length : lists.findIndex(({ id }) => id === choice.list);
    if (chosenList < 0) return refuse('invalid-ballot', 'The chosen list is not in this contest.');
    if (choice.candidates.length > seats) return refuse('invalid-ballot', `At most ${seats} can be chosen.`);
    const times = new Map<string, number>();
    for (const id of choice.candidates) times.set(id, (times.get(id) ?? 0) + 1);
    if (Math.max(...times.values()) > cumulation) {
      return refuse(
        'invalid-ballot',
        `A candidate can be chosen ${cumulation === 1 ? 'once' : `${cumulation} times`} at most.`,
      );
    }
    const lines = linesOf(contest);
    const chosen = lines.flatMap(({ candidate, repeat }, position) =>
      repeat <= (times.get(candidate.id) ?? 0) ? [position] : [],
    );
    if (chosen.length < choice.candidates.length)
      return refuse('invalid-ballot', 'A chosen candidate is not in this contest.');
    if (!panachage && chosen.some((position) => at(lines, position).list !== chosenList)) {
      return refuse('invalid-ballot', 'Only candidates of the chosen list can be chosen.');
    }
    return { fields: [[chosenList], [...chosen, ...range(seats - chosen.length, lines.length)]], writeIns: [] };
  },
  blankChoice: () => ({ kind: 'list', list: null, candidates: [] }),
  randomChoice(contest, below) {
    const chosen = below(8) === 0 ? undefined : draw(contest.lists, 1, below)[0];
    const mixes = contest.panachage && below(3) === 0;
    const lines = linesOf(contest).filter((line) => mixes || contest.lists[line.list] === chosen);
    const candidates = draw(lines, below(contest.seats + 1), below).map(({ candidate }) => candidate.id);
    return { kind: 'list', list: chosen?.id ?? null, candidates };
  },
  validator(contest) {
    const lines = linesOf(contest);
    return ({ fields }) =>
      contest.panachage ||
      at(fields, 1).every((position) => position >= lines.length || at(lines, position).list === fields[0]?.[0]);
  },
};
