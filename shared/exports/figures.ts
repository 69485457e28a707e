/** A result of any kind as one flat list of figures. */
import type { Contest, ContestResult } from '../contests/contest.ts';
import type { ListResult } from '../contests/list.ts';
import { unlistedIn } from '../contests/listed-write-ins.ts';
import type { RankedResult } from '../contests/ranked.ts';
import type { Outcome } from '../count/outcome.ts';
import { at } from '../lists.ts';

export interface Figure {
  readonly measure: string;
  /** A stage of a count by transfers, a step of a seat allocation, or which lot; from 1. */
  readonly stage?: number;
  /** The candidate, list or group of write-ins that the figure is about. */
  readonly id?: string;
  /** An opponent, a score, a grade, or whom write-ins count for. */
  readonly detail?: string;
  readonly value: number | string;
}

/** Each of `values` under its key as the measure. */
function figures(
  values: Record<string, Figure['value'] | null>,
  about: Omit<Figure, 'measure' | 'value'> = {},
): Figure[] {
  return Object.entries(values).flatMap(([measure, value]) => (value === null ? [] : [{ measure, ...about, value }]));
}

function tableFigures(measure: string, ids: readonly string[], table: readonly number[][] | null): Figure[] {
  return (table ?? []).flatMap((row, one) =>
    row.flatMap((value, other) =>
      one === other ? [] : [{ measure, id: at(ids, one), detail: at(ids, other), value }],
    ),
  );
}

function orderFigures(order: readonly string[][] | null): Figure[] {
  let above = 0;
  return (order ?? []).flatMap((equals) => {
    const place = above + 1;
    above += equals.length;
    return equals.map((id) => ({ measure: 'place', id, value: place }));
  });
}

function outcomeFigures({ winners, tied, tiedFor, lots }: Outcome): Figure[] {
  return [
    ...lots.flatMap((order, lot) =>
      order.map((id, place) => ({ measure: 'lot', stage: lot + 1, id, value: place + 1 })),
    ),
    ...winners.map((id) => ({ measure: 'outcome', id, value: 'elected' })),
    ...tied.map((id) => ({ measure: 'outcome', id, detail: tiedFor ?? '', value: 'tied' })),
  ];
}

function listFigures({ lists, emptyLines, votesNeeded, allocation }: ListResult): Figure[] {
  return [
    ...figures({ 'empty-lines': emptyLines, 'votes-needed': votesNeeded }),
    ...lists.flatMap(({ list, ballots, unusedLines, votes, seats, vacant, candidates }) => [
      ...figures(
        { 'list-ballots': ballots, 'unused-lines': unusedLines, 'list-votes': votes, seats, vacant },
        { id: list },
      ),
      ...candidates.map((row) => ({ measure: 'votes', id: row.candidate, detail: list, value: row.votes })),
    ]),
    ...allocation.flatMap(({ list, seats, by, value }, step) =>
      figures({ [by]: value, 'seats-awarded': seats }, { stage: step + 1, id: list }),
    ),
  ];
}

function rankedFigures(ids: readonly string[], result: RankedResult): Figure[] {
  return [
    ...figures({ quota: result.quota }),
    ...result.stages.flatMap(({ action, from, votes, received, nonTransferable, elected }, index) => {
      const stage = index + 1;
      return [
        ...from.map((id) => ({ measure: 'action', stage, id, value: action })),
        ...ids.flatMap((id, one) => figures({ received: at(received, one), votes: at(votes, one) }, { stage, id })),
        ...figures({ 'non-transferable': nonTransferable }, { stage }),
        ...elected.map((id) => ({ measure: 'action', stage, id, value: 'elected' })),
      ];
    }),
    ...tableFigures('preferred-to', ids, result.pairwise),
    ...tableFigures('strongest-path', ids, result.paths),
    ...orderFigures(result.order),
  ];
}

function unlistedFigures(result: ContestResult): Figure[] {
  const { groups, ballots, tied } = unlistedIn(result);
  return groups > 0 ? figures({ 'unlisted-write-ins': groups, 'unlisted-votes': ballots, 'unlisted-tied': tied }) : [];
}

function ownFigures(contest: Contest, result: ContestResult): Figure[] {
  const ids = 'candidates' in contest ? contest.candidates.map(({ id }) => id) : [];
  const gradeIds = 'grades' in contest ? contest.grades.map(({ id }) => id) : [];
  switch (result.kind) {
    case 'referendum': {
      const { yes, no, denominator, yesNeeded, ballotsNeeded, outcome } = result;
      return figures({ yes, no, denominator, 'yes-needed': yesNeeded, 'ballots-needed': ballotsNeeded, outcome });
    }
    case 'choose':
    case 'approval':
      return [
        ...result.votes.map(({ candidate, votes }) => ({ measure: 'votes', id: candidate, value: votes })),
        ...result.writeIns.map(({ id, status, countsFor, ballots }) => ({
          measure: `write-in-${status}`,
          id,
          detail: countsFor ?? '',
          value: ballots,
        })),
        ...unlistedFigures(result),
      ];
    case 'list':
      return listFigures(result);
    case 'ranked':
      return rankedFigures(ids, result);
    case 'score':
    case 'star':
      return [
        ...result.candidates.flatMap(({ candidate: id, total, scores, blank }) => [
          ...figures({ points: total, 'left-blank': blank }, { id }),
          ...scores.map((value, score) => ({ measure: 'scored', id, detail: String(score), value })),
        ]),
        ...tableFigures('preferred-to', ids, result.pairwise),
        ...(result.runOff?.finalists ?? []).map(({ candidate, votes }) => ({
          measure: 'run-off',
          id: candidate,
          value: votes,
        })),
        ...figures({ 'no-preference': result.runOff?.noPreference ?? null }),
      ];
    case 'majority-judgment':
      return [
        ...result.candidates.flatMap(({ candidate: id, grades, blank, majorityGrade }) => [
          ...figures({ 'majority-grade': majorityGrade, 'left-blank': blank }, { id }),
          ...grades.map((value, grade) => ({ measure: 'graded', id, detail: at(gradeIds, grade), value })),
        ]),
        ...orderFigures(result.order),
      ];
  }
}

/** A result has `unopened` ballots among the invalid. Here they stand apart. */
export function figuresOf(contest: Contest, result: ContestResult, unopened = 0): Figure[] {
  const { eligible, valid, blank, invalid, absent } = result.turnout;
  return [
    ...figures({ eligible, valid, blank, invalid: invalid - unopened, unopened: unopened || null, absent }),
    ...ownFigures(contest, result),
    ...(result.kind === 'referendum' ? [] : outcomeFigures(result)),
  ];
}
