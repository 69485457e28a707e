/** A result in English words and few figures, for a terminal or a report. */
import type { Contest, ContestResult } from '../contests/contest.ts';
import type { PaperTotals } from '../contests/kind.ts';
import { unlistedIn } from '../contests/listed-write-ins.ts';
import { WRITE_IN_PREFIX } from '../contests/write-ins.ts';
import { chanceForPeople, type Risk } from '../tally/trip-wires/count/risks.ts';
import type { Text } from '../text.ts';
import type { DecisiveRuling } from '../verify/decisive-rulings.ts';
import { namesIn } from './names.ts';

export type Row = readonly [figure: number | string, label: string];

function rowsOf(contest: Contest, result: ContestResult, name: (id: string) => string): Row[] {
  switch (result.kind) {
    case 'referendum':
      return [
        [result.yes, 'Yes'],
        [result.no, 'No'],
      ];
    case 'choose':
    case 'approval': {
      const { groups, ballots } = unlistedIn(result);
      const rest: Row[] = groups > 0 ? [[ballots, `  for ${groups} more write-ins, counted but not listed`]] : [];
      return [...result.votes.map(({ candidate, votes }): Row => [votes, name(candidate)]), ...rest];
    }
    case 'list':
      return result.lists.flatMap(({ list, votes, seats, candidates }): Row[] => [
        [votes, `${name(list)} (seats: ${seats})`],
        ...candidates.map((row): Row => [row.votes, `  ${name(row.candidate)}`]),
      ]);
    case 'score':
    case 'star':
      return result.candidates.map(({ candidate, total }) => [total, name(candidate)]);
    case 'majority-judgment':
      return result.candidates.map(({ candidate, majorityGrade }) => [majorityGrade ?? '-', name(candidate)]);
    case 'ranked': {
      if (result.order) return result.order.map((equals, place) => [`${place + 1}.`, equals.map(name).join(' = ')]);
      const candidates = 'candidates' in contest ? contest.candidates : [];
      return candidates.map(({ id }, index) => [result.stages[0]?.votes[index] ?? 0, `${name(id)} (first stage)`]);
    }
  }
}

const OUTCOMES = { accepted: 'Accepted.', rejected: 'Rejected.', 'no-quorum': 'Too few took part.' } as const;

function outcomeOf(result: ContestResult, name: (id: string) => string): string[] {
  if (result.kind === 'referendum') return [OUTCOMES[result.outcome]];
  const names = (ids: readonly string[]): string => ids.map(name).join('; ');
  const more = unlistedIn(result).tied;
  const tied = `${names(result.tied)}${more > 0 ? `; and ${more} more write-ins` : ''}`;
  return [
    ...result.lots.map((order) => `Drawn by lot, in this order: ${names(order)}`),
    result.winners.length > 0 ? `Elected: ${names(result.winners)}` : 'Nobody is elected.',
    ...(result.tied.length > 0 ? [`Tied, with no lot recorded: ${tied}`] : []),
  ];
}

export interface ContestSummary {
  readonly rows: readonly Row[];
  readonly turnout: string;
  readonly outcome: readonly string[];
}

function namer(contest: Contest, result: ContestResult, say: (text: Text) => string): (id: string) => string {
  const names = namesIn(contest, result);
  const isWritten = (id: string): boolean => 'writeIns' in result && id.startsWith(WRITE_IN_PREFIX);
  return (id) => `${isWritten(id) ? 'Write-in: ' : ''}${say(names.get(id) ?? { und: id })}`;
}

/** A result has `unopened` ballots among the invalid. Here they stand apart. */
export function summarise(
  contest: Contest,
  result: ContestResult,
  say: (text: Text) => string,
  unopened = 0,
): ContestSummary {
  const name = namer(contest, result, say);
  const { eligible, valid, blank, invalid, absent } = result.turnout;
  return {
    rows: rowsOf(contest, result, name),
    turnout: `Valid ${valid}, blank ${blank}, invalid ${invalid - unopened}, ${unopened > 0 ? `unopened ${unopened}, ` : ''}absent ${absent}, of ${eligible} eligible.`,
    outcome: outcomeOf(result, name),
  };
}

const OUTCOME_WORDS = { accepted: 'accepted', rejected: 'rejected', 'no-quorum': 'too few took part' } as const;

/** What a ruling changes. `result` gives the names. */
export function describeEffect(
  contest: Contest,
  result: ContestResult,
  { outcome, seated, unseated }: DecisiveRuling,
  say: (text: Text) => string,
): string {
  if (outcome)
    return `The outcome changes from “${OUTCOME_WORDS[outcome.before]}” to “${OUTCOME_WORDS[outcome.after]}”.`;
  const name = namer(contest, result, say);
  const sentence = (ids: readonly string[], lead: string): string[] =>
    ids.length > 0 ? [`${lead} ${ids.map((id) => `“${name(id)}”`).join(', ')}.`] : [];
  const changes = [...sentence(seated, 'A seat goes to'), ...sentence(unseated, 'A seat is taken from')];
  return changes.join(' ') || 'It changes a tie, or the seats of a list.';
}

export const RULING_NAMES: Record<DecisiveRuling['type'], string> = {
  lot: 'A lot',
  'merge-write-ins': 'Merging write-ins',
  'assign-write-ins': 'Counting write-ins for a listed candidate',
  'reject-write-ins': 'Rejecting write-ins',
  paper: 'Entering paper totals',
};

export const WITH_PAPER_HEADING = 'With paper totals, which officials entered and no proof covers';

export function describePaper({ source, valid, blank, invalid, withoutCard }: PaperTotals): string {
  return `Source "${source}": valid ${valid}, blank ${blank}, invalid ${invalid}; eligible without a card ${withoutCard}.`;
}

export function describeRisk({ margin, unnoticed, caught, ballots, tripWires }: Risk): string[] {
  const chance = `${(100 * chanceForPeople(unnoticed)).toLocaleString('en', { maximumSignificantDigits: 2 })}%`;
  return [
    `Margin: at least ${margin} of ${ballots} ballots. Changing that many passes ${tripWires} trip wires unnoticed with a chance of at most ${chance}.`,
    ...(caught === null ? [] : [`Changing ${caught} or more is noticed at least 99 times in 100.`]),
  ];
}

const METHODS: Record<
  Exclude<Contest['kind'], 'list' | 'ranked'> | Extract<Contest, { method: string }>['method'],
  string
> = {
  referendum: 'Referendum',
  choose: 'Most votes win',
  approval: 'Approval voting',
  dhondt: 'Open lists, D’Hondt',
  'hagenbach-bischoff': 'Open lists, Hagenbach-Bischoff',
  'sainte-lague': 'Open lists, Sainte-Laguë',
  'largest-remainder': 'Open lists, largest remainder',
  irv: 'Instant runoff',
  'stv-scottish': 'Single transferable vote, Scottish rules',
  schulze: 'Schulze method',
  score: 'Score voting',
  star: 'STAR: scores, then a run-off',
  'majority-judgment': 'Majority judgment',
};

export function describeRules(contest: Contest): string {
  const method = METHODS['method' in contest ? contest.method : contest.kind];
  if (contest.kind !== 'referendum') return `${method}. Seats: ${contest.seats}.`;
  const { majority, threshold, quorum } = contest;
  return `${method}, by ${majority} majority${threshold ? ` of ${threshold}` : ''}.${quorum ? ` Least turnout: ${quorum}.` : ''}`;
}

/** A verifier's remark, with its instants as `say` gives them. */
export function withTimes(remark: string, say: (instant: string) => string): string {
  return remark.replace(/\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ/g, (found) =>
    Number.isNaN(Date.parse(found)) ? found : say(found),
  );
}
