import { candidatesOf, type Contest, type ContestResult } from '../contests/contest.ts';
import type { PartyList } from '../contests/list.ts';
import type { Definition } from '../election/definition.ts';
import type { Result } from '../election/result.ts';
import { textIn, type Text } from '../election/text.ts';
import { present } from '../lists.ts';

/** Gives a text in the wanted language, or in the election's first. */
export function speaker({ languages }: Pick<Definition, 'languages'>, language = ''): (text: Text) => string {
  return (text) => textIn(text, language, languages);
}

export function listsOf(contest: Contest): readonly PartyList[] {
  return contest.kind === 'list' ? contest.lists : [];
}

/** The contest's candidates, each with the id of their list if they have one. */
export function listedIn(contest: Contest): readonly { id: string; name: Text; list?: string }[] {
  if (contest.kind !== 'list') return candidatesOf(contest);
  return contest.lists.flatMap((list) => list.candidates.map(({ id, name }) => ({ id, name, list: list.id })));
}

/** The name for each id that a result can hold, but for grades. A write-in's language is undetermined. */
export function namesIn(contest: Contest, result: ContestResult): Map<string, Text> {
  const listed = [...listsOf(contest), ...candidatesOf(contest)];
  const written = 'writeIns' in result ? result.writeIns.map(({ id, text }) => ({ id, name: { und: text } })) : [];
  return new Map<string, Text>([...listed, ...written].map(({ id, name }) => [id, name]));
}

export interface CountedContest {
  readonly contest: Contest;
  readonly total: ContestResult;
  /** With paper totals, if there are any. */
  readonly combined: ContestResult | undefined;
  /** The total, whose unit is null, and then each reporting unit. */
  readonly parts: readonly { unit: string | null; result: ContestResult }[];
}

export function countedContests(definition: Pick<Definition, 'contests'>, result: Result): CountedContest[] {
  return result.contests.map(({ contest: id, total, combined, units }) => ({
    contest: present(
      definition.contests.find((contest) => contest.id === id),
      `contest ${id}`,
    ),
    total,
    combined,
    parts: [{ unit: null, result: total }, ...units],
  }));
}
