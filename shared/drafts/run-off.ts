import { unlistedIn } from '../contests/common/unlisted-write-ins.ts';
import { slateOf, type Contest } from '../contests/contest.ts';
import { countingOf, decisionOf } from '../contests/counting.ts';
import type { ContestResult } from '../contests/result.ts';
import type { Terms } from '../election/definition.ts';
import { countedContests, type Result } from '../election/result.ts';
import { namesIn } from '../exports/names.ts';
import { at, present } from '../lists.ts';
import { fail } from '../refusal.ts';
import type { Draft, DraftCondition, DraftContest } from './draft.ts';
import { draftOf } from './from-definition.ts';
import type { RollIndex } from './roll-index.ts';

export const mayRunOff = (contest: Contest): boolean => countingOf(contest).runOff !== null;

const tooManyNames = (): never =>
  fail(
    'conflict',
    'More written-in names are level than the result lists. Reject or merge write-ins first, or make a copy and name the candidates yourself.',
  );

/** Those who are tied for the seats that are left; else twice as many as there are seats, and their equals. */
function finalists(contest: Contest, result: ContestResult): { ids: string[]; seats: number } {
  const { seats } = slateOf(contest);
  const { winners, tied, tiedFor, writeIns } = decisionOf(result);
  const unlisted = unlistedIn(result);
  if (tiedFor === 'seat') return unlisted.tied > 0 ? tooManyNames() : { ids: tied, seats: seats - winners.length };
  const ranking = countingOf(contest).runOff?.ranking(contest, result) ?? [];
  const ids = ranking.reduce((taken, equals) => (taken.length < 2 * seats ? [...taken, ...equals] : taken), []);
  // The names that a result leaves out are no stronger than the last that it lists, and may be its equals.
  const written = writeIns.filter(({ id, countsFor }) => countsFor === id);
  return unlisted.groups > 0 && written.every(({ id }) => ids.includes(id)) ? tooManyNames() : { ids, seats };
}

export function runOffOf(definition: Terms, result: Result, contestIds: readonly string[]): Draft {
  const draft = draftOf(definition);
  const contests = countedContests(definition, result).flatMap(
    ({ contest, total: online, combined }): DraftContest[] => {
      if (!contestIds.includes(contest.id)) return [];
      const total = combined ?? online;
      const before = present(
        draft.contests.find(({ id }) => id === contest.id),
        'a contest',
      );
      const { ids, seats } = finalists(contest, total);
      const listed = before.candidates.filter(({ id = '' }) => ids.includes(id));
      const written = ids
        .filter((id) => !listed.some((candidate) => candidate.id === id))
        .map((id) => ({
          name: { [at(draft.languages, 0)]: namesIn(contest, total).get(id)?.und ?? '' },
          description: {},
        }));
      return [{ ...before, kind: 'choose', rules: { seats: String(seats) }, candidates: [...listed, ...written] }];
    },
  );
  const styles = draft.styles
    .map((style) => ({ ...style, contests: style.contests.filter((id) => contestIds.includes(id)) }))
    .filter((style) => style.contests.length > 0);
  return { ...draft, contests, styles };
}

/** A run-off's roll lacks those whom its contests left out, and an exclusion that meets nobody would be refused. */
export function withoutIdleExclusions(draft: Draft, roll: RollIndex): Draft {
  const isNeeded = ({ column, has, values }: DraftCondition): boolean =>
    has === 'any' || values.some((value) => roll.holders(column, value).length > 0);
  const contests = draft.contests.map((contest) =>
    contest.eligible ? { ...contest, eligible: contest.eligible.filter(isNeeded) } : contest,
  );
  return { ...draft, contests };
}
