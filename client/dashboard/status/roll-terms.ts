/** An election's rules on proxies, weights and who votes on what, in words for the checklist and the election's page. */
import type { Basis, Condition } from '@tabella/shared/contests/common/voters';
import type { Terms } from '@tabella/shared/election/definition';
import { counted, eitherOf, listed } from '../parts/words.ts';

export const describeProxies = (proxies: Terms['proxies']): string =>
  proxies ? `A proxy may vote for up to ${counted(proxies.cap, 'other')}.` : 'There are no proxies.';

export const describeBasis = (basis: Basis = 'weight'): string => `by ${basis === 'both' ? 'weight and heads' : basis}`;

export const describeConditions = (conditions: readonly Condition[]): string =>
  `for voters ${listed(conditions.map(({ column, has, values }) => `whose ${column} is ${has === 'none' ? 'not ' : ''}${eitherOf(values)}`))}`;

export function describeTotals(exactTotals: boolean | undefined, classes: readonly string[] | undefined): string {
  const totals = exactTotals
    ? 'Totals are exact, even where they can show how someone voted.'
    : 'A total in which a rare weight would show is opened only with consent.';
  return classes
    ? `Each weight is rounded to ${classes.length > 10 ? `one of ${classes.length} classes` : eitherOf(classes)}. ${totals}`
    : totals;
}
