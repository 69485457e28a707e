/** Open party lists. A ballot has one line for each seat, and may carry the name of one list. */
import * as z from 'zod';
import { apportion, Award, ListMethod, seatsOf } from '../count/apportion.ts';
import { leastReaching, Share, sum } from '../count/exact.ts';
import { byVotes, Outcome, type Ties } from '../count/outcome.ts';
import { at, range } from '../lists.ts';
import { refuse } from '../refusal.ts';
import { Count, Id } from '../schema.ts';
import { checkAtMost, checkIds, checkOptions } from './checks.ts';
import { blanks, Candidate, Candidates, contestBasics, named, Seats, Total, Turnout } from './kind.ts';
import type { ContestKind, Counter, Option } from './kind.ts';
import { draw } from './picks.ts';

export const PartyList = Candidate.extend({ candidates: Candidates });
export type PartyList = z.infer<typeof PartyList>;

export const List = z
  .strictObject({
    ...contestBasics,
    kind: z.literal('list'),
    seats: Seats,
    method: ListMethod,
    /** The share of all lists' votes that a list must reach to get a seat. */
    threshold: Share.optional(),
    /** Whether a ballot may hold candidates who are not on the list that it names. */
    panachage: z.boolean().default(true),
    /** The most lines that a ballot may give to one candidate. */
    cumulation: z.int().min(1).max(10).default(1),
    /** What decides between candidates of one list with equal votes. */
    candidateTies: z.enum(['lot', 'list-order']).default('lot'),
    lists: z.array(PartyList).min(1).max(200),
  })
  .superRefine(({ lists, seats, cumulation }, context) => {
    const seen = new Set<string>();
    checkIds(context, ['lists'], lists, seen);
    lists.forEach((list, index) => checkIds(context, ['lists', index, 'candidates'], list.candidates, seen));
    const candidates = sum(lists.map((list) => list.candidates.length));
    checkAtMost(context, 'seats', seats, candidates);
    const options = lists.length + 1 + candidates * cumulation + seats;
    checkOptions(context, 'lists', options, 'list fewer candidates, or allow less cumulation');
  });
export type List = z.infer<typeof List>;

export interface ListChoice {
  readonly kind: 'list';
  /** The list that gets the unused lines, if any. */
  readonly list: string | null;
  /** One id a line, so a cumulated candidate is repeated. */
  readonly candidates: readonly string[];
}

export const ListResult = z.strictObject({
  ...Outcome.shape,
  kind: z.literal('list'),
  turnout: Turnout,
  lists: z.array(
    z.strictObject({
      list: Id,
      /** The ballots that name this list. */
      ballots: Count,
      /** Their unused lines. */
      unusedLines: Total,
      /** Those lines, and all votes for the list's candidates. */
      votes: Total,
      reachedThreshold: z.boolean(),
      seats: Count,
      /** Seats that the list won and has no candidate for. */
      vacant: Count,
      candidates: z.array(z.strictObject({ candidate: Id, votes: Total })),
    }),
  ),
  /** Unused lines of valid ballots that name no list. */
  emptyLines: Total,
  /** The fewest votes that reach the threshold; 0 without one. */
  votesNeeded: Total,
  allocation: z.array(Award),
});
export type ListResult = z.infer<typeof ListResult>;

/** What each option of the second field stands for, up to the blanks. */
function linesOf({ lists, cumulation }: List): { list: number; candidate: Candidate; repeat: number }[] {
  return lists.flatMap(({ candidates }, list) =>
    candidates.flatMap((candidate) => range(cumulation, 1).map((repeat) => ({ list, candidate, repeat }))),
  );
}

type ListTotals = Pick<ListResult['lists'][number], 'list' | 'ballots' | 'unusedLines' | 'candidates'>;

function allocate(
  contest: List,
  totals: readonly ListTotals[],
  ties: Ties,
): Omit<ListResult, 'turnout' | 'emptyLines'> {
  const voted = totals.map((row) => ({
    ...row,
    votes: row.unusedLines + sum(row.candidates.map(({ votes }) => votes)),
  }));
  const all = sum(voted.map(({ votes }) => votes));
  const votesNeeded = contest.threshold === undefined ? 0 : leastReaching(contest.threshold, all);
  const entrants = voted.filter(({ votes }) => votes >= votesNeeded);
  const allocation = apportion(contest.method, entrants, contest.seats, ties);
  const lists = voted.map((row) => {
    const seats = seatsOf(row.list, allocation);
    return {
      ...row,
      reachedThreshold: entrants.includes(row),
      seats,
      vacant: Math.max(0, seats - row.candidates.length),
    };
  });
  const winners = lists.flatMap(({ candidates, seats }) => {
    const order = byVotes(candidates);
    return contest.candidateTies === 'lot' ? ties.take(order, seats, 'seat') : order.flat().slice(0, seats);
  });
  return { kind: 'list', lists, votesNeeded, allocation, ...ties.outcome(winners) };
}

function counter(contest: List): Counter<ListResult> {
  const totals = contest.lists.map(({ id, candidates }) => ({
    list: id,
    ballots: 0,
    unusedLines: 0,
    candidates: candidates.map((candidate) => ({ candidate: candidate.id, votes: 0 })),
  }));
  const rowOfOption = totals.flatMap(({ candidates }) =>
    candidates.flatMap((row) => range(contest.cumulation).map(() => row)),
  );
  let emptyLines = 0;
  return {
    add({ fields }) {
      let unused = 0;
      for (const position of at(fields, 1)) {
        const row = rowOfOption[position];
        if (row) row.votes++;
        else unused++;
      }
      const chosen = totals[at(at(fields, 0), 0)];
      if (chosen) {
        chosen.ballots++;
        chosen.unusedLines += unused;
      } else emptyLines += unused;
    },
    addPaper(countsOf, valid) {
      emptyLines += valid * contest.seats;
      for (const row of totals) {
        const [ballots = 0, unused = 0] = countsOf(row.list);
        row.ballots += ballots;
        row.unusedLines += unused;
        emptyLines -= unused;
        for (const each of row.candidates) {
          const votes = at(countsOf(each.candidate), 0);
          each.votes += votes;
          emptyLines -= votes;
        }
      }
    },
    result: (turnout, ties) => ({ turnout, emptyLines, ...allocate(contest, totals, ties) }),
  };
}

export const list: ContestKind<List, ListChoice, ListResult> = {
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
  rules(contest) {
    const lines = linesOf(contest);
    return ({ fields }) =>
      contest.panachage ||
      at(fields, 1).every((position) => position >= lines.length || at(lines, position).list === fields[0]?.[0]);
  },
  counter,
};
