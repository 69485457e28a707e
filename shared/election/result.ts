import * as z from 'zod';
import type { Marks } from '../contests/common/marks.ts';
import type { PaperTotals, Ruling } from '../contests/common/ruling.ts';
import { LISTED_WRITE_INS, unlistedIn } from '../contests/common/unlisted-write-ins.ts';
import type { Contest } from '../contests/contest.ts';
import { abridgeResult, countContest, decisionOf, marginOf } from '../contests/counting.ts';
import { paperInForce } from '../contests/paper.ts';
import type { ContestResult } from '../contests/result.ts';
import { sum } from '../count/exact.ts';
import { CountedContest2, Result2 } from '../format/result-2.ts';
import type { FormatVersion } from '../format/version.ts';
import { present } from '../lists.ts';
import { stylesWith, type Terms } from './definition.ts';

const CountedContest = CountedContest2.partial({ electorate: true, pools: true, unopened: true });
export type CountedContest = z.infer<typeof CountedContest>;

/** Of any version. What version 1 lacks is absent. */
export const Result = Result2.extend({ contests: z.array(CountedContest) }).partial({ withheld: true });
export type Result = z.infer<typeof Result>;

interface ListPlace {
  readonly contest: string;
  /** Null for a pool, and unless the manifest asks for results by reporting unit. */
  readonly unit: string | null;
  readonly pool?: readonly string[];
}

/** What a list's ballots add up to, where they are summed. Each of them is proven to be valid or blank. */
export interface OptionTotals {
  readonly cast: number;
  readonly blank: number;
  /** For each field and each of its options, the valid ballots that have it. Unused choices are not opened, and are 0. */
  readonly fields: readonly (readonly number[])[];
}

/** The decrypted ballots of one list. */
export interface OpenedList extends ListPlace {
  /** For a list that is summed, which then has no `ballots`. `heads` is opened only where a majority needs it. */
  readonly sums?: { readonly weight: OptionTotals; readonly heads?: OptionTotals };
  /** With copies, a ballot stands here once for each unit of its weight. */
  readonly ballots: readonly (Marks | undefined)[];
}

/** One contest's ballots in a list that stays shut. */
export interface WithheldPart extends ListPlace {
  readonly ballots: number;
}

/** The eligible voters of one style and unit. */
export interface Electorate {
  readonly style: string;
  readonly unit: string;
  /** Live ones. */
  readonly cards: number;
  readonly paper?: number;
  readonly struckOff?: number;
}

export interface CountInput {
  readonly version: FormatVersion;
  readonly ballots: number;
  readonly lists: readonly OpenedList[];
  readonly withheld?: readonly WithheldPart[];
  readonly electorates: readonly Electorate[];
  readonly rulings: readonly Ruling[];
  /** Lists every write-in in the totals. Rulings are checked against such a result, which is never posted. */
  readonly unabridged?: boolean;
}

/** Each result with its contest. A withheld contest has none, so the two lists need not run in step. */
export function countedContests(
  { contests }: Pick<Terms, 'contests'>,
  result: Result,
): (Omit<CountedContest, 'contest'> & { contest: Contest })[] {
  const byId = new Map(contests.map((contest) => [contest.id, contest]));
  return result.contests.map((counted) => ({ ...counted, contest: present(byId.get(counted.contest), 'a contest') }));
}

/** Whether some total leaves write-ins out. */
export const isAbridged = ({ contests }: Result): boolean =>
  contests.some(({ total, combined }) => unlistedIn(combined ?? total).groups > 0);

const unitsOf = ({ unit, pool }: ListPlace): readonly string[] => pool ?? (unit === null ? [] : [unit]);

function add(electorates: readonly Electorate[]): NonNullable<CountedContest['electorate']> {
  const total = (key: 'cards' | 'paper' | 'struckOff'): number => sum(electorates.map((part) => part[key] ?? 0));
  return { cards: total('cards'), paper: total('paper'), struckOff: total('struckOff') };
}

/** Whether the unopened ballots could matter, whatever officials may yet rule on write-ins or add on paper. */
function isInDoubt(terms: Terms, contest: Contest, unruled: ContestResult, unopened: number, marked: number): boolean {
  const writtenIn = sum(decisionOf(unruled).writeIns.map(({ ballots }) => ballots));
  return marginOf(contest, unruled) <= unopened + writtenIn + marked + (terms.paper?.withoutCard ?? 0);
}

/** Undefined if the contest is withheld. */
function countOne(terms: Terms, contest: Contest, tally: CountInput): CountedContest | undefined {
  const styles = stylesWith(terms, contest.id);
  const electorates = tally.electorates.filter(({ style }) => styles.has(style));
  const lists = tally.lists.filter((list) => list.contest === contest.id);
  const shut = (tally.withheld ?? []).filter((part) => part.contest === contest.id);
  const [electorate, unopened] = [add(electorates), sum(shut.map(({ ballots }) => ballots))];

  const countAll = (rulings: readonly Ruling[], paper: readonly PaperTotals[] = []): ContestResult => {
    const ballots = [...lists.flatMap((list) => list.ballots), ...new Array<undefined>(unopened).fill(undefined)];
    return countContest(contest, { ballots, eligible: sum(Object.values(electorate)), rulings, paper });
  };
  const countIn = (units: readonly string[]): ContestResult =>
    countContest(contest, {
      ballots: lists
        .filter((list) => unitsOf(list).some((unit) => units.includes(unit)))
        .flatMap((list) => list.ballots),
      eligible: sum(Object.values(add(electorates.filter(({ unit }) => units.includes(unit))))),
      rulings: [],
    });
  if (unopened > 0 && (lists.length === 0 || isInDoubt(terms, contest, countAll([]), unopened, electorate.paper)))
    return undefined;

  const pools = [...new Map(lists.flatMap(({ pool }) => (pool ? [[pool.join(), pool] as const] : []))).values()];
  const hidden = new Set([...pools.flat(), ...shut.flatMap(unitsOf)]);
  const units = terms.reportByUnit ? terms.units.filter(({ id }) => !hidden.has(id)) : [];
  const rulings = tally.rulings.filter((ruling) => ruling.contest === contest.id);
  const paper = paperInForce(rulings, contest.id);
  const listed = (result: ContestResult, part: keyof typeof LISTED_WRITE_INS): ContestResult =>
    tally.version > 1 && !(tally.unabridged && part === 'total')
      ? abridgeResult(contest, result, LISTED_WRITE_INS[part])
      : result;
  return {
    contest: contest.id,
    total: listed(countAll(rulings), 'total'),
    ...(paper.length > 0 && { combined: listed(countAll(rulings, paper), 'total') }),
    units: units.map(({ id }) => ({ unit: id, result: listed(countIn([id]), 'unit') })),
    ...(tally.version > 1 && {
      electorate,
      pools: pools.map((pool) => ({ units: [...pool], result: listed(countIn(pool), 'unit') })),
      unopened,
    }),
  };
}

export function computeResult(terms: Terms, tally: CountInput): Result {
  const contests = terms.contests.flatMap((contest) => countOne(terms, contest, tally) ?? []);
  const ballotsIn = (id: string): number =>
    sum(tally.lists.filter(({ contest }) => contest === id).map(({ ballots }) => ballots.length)) +
    sum((tally.withheld ?? []).filter(({ contest }) => contest === id).map(({ ballots }) => ballots));
  const withheld = terms.contests
    .filter(({ id }) => !contests.some(({ contest }) => contest === id))
    .map(({ id }) => ({ contest: id, ballots: ballotsIn(id) }));
  return { ballots: tally.ballots, rulings: [...tally.rulings], contests, ...(tally.version > 1 && { withheld }) };
}
