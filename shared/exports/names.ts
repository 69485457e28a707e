import { nomineesOf, slateOf, type Contest } from '../contests/contest.ts';
import { decisionOf } from '../contests/counting.ts';
import type { ContestResult } from '../contests/result.ts';
import type { Definition } from '../election/definition.ts';
import { countedContests, type Result } from '../election/result.ts';
import { textIn, type Text } from '../text.ts';

/** Gives a text in the wanted language, or in the election's first. */
export function localiser({ languages }: Pick<Definition, 'languages'>, language = ''): (text: Text) => string {
  return (text) => textIn(text, language, languages);
}

/** The contest's candidates, each with the id of their list if they have one. */
export function listedIn(contest: Contest): readonly { id: string; name: Text; list?: string }[] {
  const { lists, candidates } = slateOf(contest);
  if (lists.length === 0) return candidates;
  return lists.flatMap((list) => list.candidates.map(({ id, name }) => ({ id, name, list: list.id })));
}

/** The name for each id that a result can hold, but for grades. A write-in's language is undetermined. */
export function namesIn(contest: Contest, result: ContestResult): Map<string, Text> {
  const written = decisionOf(result).writeIns.map(({ id, text }) => ({ id, name: { und: text } }));
  return new Map<string, Text>([...nomineesOf(contest), ...written].map(({ id, name }) => [id, name]));
}

export interface Part {
  /** Null for the total, and for a pool. */
  readonly unit: string | null;
  /** Units that were counted together, and the pool's number in its contest. */
  readonly pool?: { readonly number: number; readonly units: readonly string[] };
  readonly result: ContestResult;
}

export interface ContestWithParts extends Omit<Result['contests'][number], 'contest'> {
  readonly contest: Contest;
  /** The online total, then each reporting unit, then each pool. */
  readonly parts: readonly Part[];
}

export function contestsWithParts(definition: Pick<Definition, 'contests'>, result: Result): ContestWithParts[] {
  return countedContests(definition, result).map((counted) => ({
    ...counted,
    parts: [
      { unit: null, result: counted.total },
      ...counted.units,
      ...(counted.pools ?? []).map(({ units, result: part }, index) => ({
        unit: null,
        pool: { number: index + 1, units },
        result: part,
      })),
    ],
  }));
}

export function withheldContests(
  { contests }: Pick<Definition, 'contests'>,
  { withheld = [] }: Result,
): { contest: Contest; ballots: number }[] {
  return contests.flatMap((contest) =>
    withheld.filter((each) => each.contest === contest.id).map(({ ballots }) => ({ contest, ballots })),
  );
}

export function nameOfUnit({ units }: Pick<Definition, 'units'>, id: string): Text {
  return units.find((unit) => unit.id === id)?.name ?? { und: id };
}
