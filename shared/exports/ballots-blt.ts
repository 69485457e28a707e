import { candidatesOf, judgeOf, type Contest } from '../contests/contest.ts';
import { picksOf } from '../contests/choose.ts';
import type { Marks } from '../contests/kind.ts';
import { rankingOf } from '../contests/ranked.ts';
import { wordsIn } from '../contests/words.ts';
import { WriteIns } from '../contests/write-ins.ts';
import { groupsOfEquals } from '../count/outcome.ts';
import type { Definition } from '../election/definition.ts';
import type { OpenedList, Result } from '../election/result.ts';
import { at, compareText, present, range } from '../lists.ts';
import { refuse, type Refusal } from '../refusal.ts';
import { describeEligible, eligibleParts, describeUnopened, describeWithheld } from './electorate.ts';
import { withoutFormula } from './inert-text.ts';
import { countedContests, speaker, withheldContests } from './names.ts';

/** Readers do not agree on how to escape a quotation mark or a backslash, so neither is written. */
function quoted(text: string): string {
  return `"${withoutFormula(text.replaceAll('"', "'").replaceAll('\\', '/'))}"`;
}

/** Candidates by their step on a scale; those at the lowest, like blanks, are level below the rest. */
function byStep({ fields }: Marks, height: (position: number) => number): number[][] {
  const heightOf = (candidate: number): number => height(at(at(fields, candidate), 0));
  const groups = groupsOfEquals(range(fields.length), (left, right) => heightOf(right) - heightOf(left));
  return groups.length === 1 ? groups : groups.filter((equals) => heightOf(at(equals, 0)) > 0);
}

/** Each valid ballot as ranks of candidates' positions, and the names of the write-ins that follow the candidates. */
function asRankings(
  contest: Exclude<Contest, { kind: 'list' }>,
  valid: readonly Marks[],
): { rankings: number[][][]; writtenIn?: string[] } {
  switch (contest.kind) {
    case 'referendum':
      return { rankings: valid.map(({ fields }) => [[...at(fields, 0)]]) };
    case 'ranked':
      return { rankings: valid.map((marks) => rankingOf(contest, marks).map((position) => [position])) };
    case 'score':
    case 'star':
      return { rankings: valid.map((marks) => byStep(marks, (score) => (score > contest.maxScore ? 0 : score))) };
    case 'majority-judgment':
      return {
        rankings: valid.map((marks) => byStep(marks, (grade) => Math.max(0, contest.grades.length - 1 - grade))),
      };
    case 'choose':
    case 'approval': {
      const writeIns = new WriteIns();
      const picks = valid
        .map((marks) => picksOf(contest, marks))
        .map(({ ids, texts }) => [...ids, ...writeIns.add(texts)]);
      const groups = writeIns.resolve([]);
      const positions = new Map([...contest.candidates, ...groups].map(({ id }, position) => [id, position]));
      return {
        rankings: picks.map((ids) => [
          ids.map((id) => present(positions.get(id), id)).sort((left, right) => left - right),
        ]),
        writtenIn: groups.map(({ text }) => text),
      };
    }
  }
}

/**
 * One contest's decrypted ballots, sorted, with equal ones on one line. Blank ballots have no preference, and invalid
 * ones are left out. Only a ranked contest and a referendum lose nothing else: choices become one shared rank, and
 * scores and grades the order that they imply.
 */
export function ballotsBlt(
  definition: Pick<Definition, 'languages'>,
  contest: Contest,
  ballots: readonly (Marks | undefined)[],
  { language = '', remarks = [] }: { language?: string; remarks?: readonly string[] } = {},
): string | Refusal {
  if (contest.kind === 'list')
    return refuse('malformed', 'BLT has no place for party lists. Export NIST cast vote records instead.');
  const judge = judgeOf(contest);
  const verdicts = ballots.map(judge);
  const valid = ballots.filter((marks, index): marks is Marks => verdicts[index] === 'valid');
  const { rankings, writtenIn = [] } = asRankings(contest, valid);

  const weights = new Map([['0', verdicts.filter((verdict) => verdict === 'blank').length]]);
  for (const ranks of rankings) {
    const line = `${ranks.map((rank) => rank.map((position) => position + 1).join('=')).join(' ')} 0`;
    weights.set(line, (weights.get(line) ?? 0) + 1);
  }
  const say = speaker(definition, language);
  const { yes, no } = wordsIn(language, definition.languages);
  const names =
    contest.kind === 'referendum' ? [yes, no] : [...candidatesOf(contest).map(({ name }) => say(name)), ...writtenIn];
  if (names.length === 0) return refuse('not-found', 'The contest has no candidate, and nobody was written in.');
  return [
    `${names.length} ${'seats' in contest ? Math.min(contest.seats, names.length) : 1}`,
    ...[...weights]
      .filter(([, weight]) => weight > 0)
      .sort(([left], [right]) => compareText(left, right))
      .map(([line, weight]) => `${weight} ${line}`),
    '0',
    ...[...names, remarks.length > 0 ? `${say(contest.title)} (${remarks.join(' ')})` : say(contest.title)].map(quoted),
    '',
  ].join('\n');
}

/** What the ballots alone do not tell is in the title, since not every reader of BLT takes comments. */
export function contestBlt(
  definition: Pick<Definition, 'languages' | 'contests' | 'minimumListSize'>,
  result: Result,
  lists: readonly OpenedList[],
  id: string | undefined,
): string | Refusal {
  const withheld = withheldContests(definition, result).find(({ contest }) => contest.id === id);
  if (withheld) return refuse('conflict', describeWithheld(definition, withheld.ballots));
  const counted = countedContests(definition, result).find(({ contest }) => contest.id === id);
  if (!counted) return refuse('not-found', 'Name one of the contests with ?contest=.');
  const remarks = [
    ...(eligibleParts(counted).length > 1 ? [describeEligible(counted)] : []),
    ...(counted.combined ? ['Paper ballots are not in this file.'] : []),
    ...(counted.unopened ? [describeUnopened(counted.unopened)] : []),
  ];
  const ballots = lists.filter(({ contest }) => contest === id).flatMap((list) => list.ballots);
  return ballotsBlt(definition, counted.contest, ballots, { remarks });
}
