import { descending, quotientOf, sum, truncatedQuotient } from '../../count/exact.ts';
import { groupsOfEquals, type Ties } from '../../count/outcome.ts';
import { at } from '../../lists.ts';
import type { Award, ListMethod } from './schema.ts';

interface ListVotes {
  readonly list: string;
  readonly votes: number;
}

/** A list's claim to one more seat, as an exact fraction. */
interface Claim {
  readonly list: string;
  readonly dividend: number;
  readonly divisor: number;
}

export function seatsOf(list: string, awards: readonly Award[]): number {
  return sum(awards.filter((award) => award.list === list).map((award) => award.seats));
}

function strongestFirst(claims: readonly Claim[]): string[][] {
  const groups = groupsOfEquals(claims, (left, right) =>
    descending(BigInt(left.dividend) * BigInt(right.divisor), BigInt(right.dividend) * BigInt(left.divisor)),
  );
  return groups.map((group) => group.map((claim) => claim.list));
}

function grant(claims: readonly Claim[], lists: readonly string[], by: Award['by']): Award[] {
  return lists.map((list) => {
    const { dividend, divisor } = at(
      claims,
      claims.findIndex((claim) => claim.list === list),
    );
    return { list, seats: 1, by, value: truncatedQuotient(dividend, divisor) };
  });
}

/** One seat for each whole quota, where the quota is `dividend / divisor`. */
function wholeQuotas(lists: readonly ListVotes[], dividend: number, divisor: number): Award[] {
  const value = truncatedQuotient(dividend, divisor);
  return lists
    .map(({ list, votes }): Award => ({ list, seats: quotientOf(votes * divisor, dividend), by: 'quota', value }))
    .filter((award) => award.seats > 0);
}

function highestQuotients(
  lists: readonly ListVotes[],
  seats: number,
  step: number,
  first: Award[],
  ties: Ties,
): Award[] {
  const awards = [...first];
  let free = seats - sum(first.map((award) => award.seats));
  while (free > 0) {
    const claims = lists.map(({ list, votes }) => ({
      list,
      dividend: votes,
      divisor: step * seatsOf(list, awards) + 1,
    }));
    const taken = ties.take(strongestFirst(claims).slice(0, 1), free, 'list-seat');
    if (taken.length === 0) break;
    awards.push(...grant(claims, taken, 'quotient'));
    free -= taken.length;
  }
  return awards;
}

function largestRemainders(lists: readonly ListVotes[], seats: number, total: number, ties: Ties): Award[] {
  const first = wholeQuotas(lists, total, seats);
  const claims = lists.map(({ list, votes }) => ({ list, dividend: (votes * seats) % total, divisor: seats }));
  const taken = ties.take(strongestFirst(claims), seats - sum(first.map((award) => award.seats)), 'list-seat');
  return [...first, ...grant(claims, taken, 'remainder')];
}

/** Shares the seats among lists, in the order of the steps. Hagenbach-Bischoff is D'Hondt by a shorter way. */
export function apportion(method: ListMethod, entrants: readonly ListVotes[], seats: number, ties: Ties): Award[] {
  const lists = entrants.filter(({ votes }) => votes > 0);
  const total = sum(lists.map(({ votes }) => votes));
  if (total === 0) return [];
  switch (method) {
    case 'dhondt':
      return highestQuotients(lists, seats, 1, [], ties);
    case 'hagenbach-bischoff':
      return highestQuotients(lists, seats, 1, wholeQuotas(lists, quotientOf(total, seats + 1) + 1, 1), ties);
    case 'sainte-lague':
      return highestQuotients(lists, seats, 2, [], ties);
    case 'largest-remainder':
      return largestRemainders(lists, seats, total, ties);
  }
}
