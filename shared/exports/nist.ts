/** What the two NIST formats share. */
import { mostChoices } from '../contests/choose.ts';
import type { Contest } from '../contests/contest.ts';
import { mostRanks } from '../contests/ranked.ts';

export const APPLICATION = 'Tabella';

/** Unique within a report, and an XML name. Tabella's own ids hold no underscore. */
export function objectId(kind: string, ...ids: (string | number)[]): string {
  return [kind, ...ids].join('_');
}

export const ELECTORATE = objectId('electorate');

/** Null stands for the whole electorate. */
export function unitId(unit: string | null): string {
  return unit === null ? ELECTORATE : objectId('unit', unit);
}

export function voteVariation(contest: Contest): { VoteVariation: string; OtherVoteVariation?: string } {
  switch (contest.kind) {
    case 'referendum':
      return { VoteVariation: contest.majority === 'qualified' ? 'super-majority' : 'majority' };
    case 'choose':
      return { VoteVariation: mostChoices(contest) === 1 && contest.seats === 1 ? 'plurality' : 'n-of-m' };
    case 'approval':
      return { VoteVariation: 'approval' };
    case 'list':
      return { VoteVariation: 'proportional' };
    case 'score':
      return { VoteVariation: 'range' };
    case 'ranked':
      return contest.method === 'schulze'
        ? { VoteVariation: 'other', OtherVoteVariation: 'schulze' }
        : { VoteVariation: 'rcv' };
    case 'star':
    case 'majority-judgment':
      return { VoteVariation: 'other', OtherVoteVariation: contest.kind };
  }
}

/** How many marks a voter may make for candidates. */
export function votesAllowed(contest: Exclude<Contest, { kind: 'referendum' }>): number {
  if (contest.kind === 'choose' || contest.kind === 'approval') return mostChoices(contest);
  if (contest.kind === 'ranked') return mostRanks(contest);
  return contest.kind === 'list' ? contest.seats : contest.candidates.length;
}
