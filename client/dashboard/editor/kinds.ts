/** The kinds of contest and their rules, in the words of the form. */
import { freeId, type Draft, type DraftContest, type Kind } from '@tabella/shared/drafts/draft';
import { baseOf } from '../../ui/language.ts';

export const KIND_WORDS: Record<Kind, { name: string; note: string }> = {
  referendum: { name: 'Yes or no', note: 'A motion or a referendum.' },
  choose: { name: 'Choose candidates', note: 'Voters pick one or a few. Most votes win.' },
  approval: { name: 'Approve candidates', note: 'Voters tick everyone they accept. Most ticks win.' },
  ranked: { name: 'Rank candidates', note: 'Instant runoff, single transferable vote or Schulze.' },
  list: { name: 'Party lists', note: 'Seats are shared among lists in proportion.' },
  score: { name: 'Score candidates', note: 'Voters give points. The highest total wins.' },
  star: { name: 'Score, then run-off', note: 'STAR: of the two with most points, the one whom more voters prefer.' },
  'majority-judgment': { name: 'Grade candidates', note: 'Majority judgment: the best median grade wins.' },
};

interface RuleWords {
  readonly label: string;
  readonly hint?: string;
  /** Without them, the rule is typed. */
  readonly options?: readonly (readonly [value: string, text: string])[];
}

const RULE_WORDS: Record<string, RuleWords> = {
  seats: { label: 'Seats' },
  choices: { label: 'Most choices for a voter', hint: 'Empty for as many as there are seats.' },
  writeIns: { label: 'Names that a voter may write in' },
  ranks: { label: 'Most ranks for a voter', hint: 'Empty for all. Fewer make a shorter card.' },
  maxScore: { label: 'Highest score', hint: 'The lowest is 0.' },
  cumulation: { label: 'Most votes for one candidate' },
  quorum: { label: 'Least turnout', hint: 'Optional. Such as 1/4 or 30% of all voters.' },
  'referendum threshold': { label: 'Share that must say Yes', hint: 'Such as 2/3 or 75%.' },
  'list threshold': { label: 'Share that a list needs for a seat', hint: 'Optional. Such as 5%.' },
  majority: {
    label: 'Majority',
    options: [
      ['simple', 'Simple: more Yes than No'],
      ['absolute', 'Absolute: more than half'],
      ['qualified', 'Qualified: a share that you set'],
    ],
  },
  denominator: {
    label: 'Measured against',
    options: [
      ['valid', 'Yes and No votes'],
      ['valid-and-blank', 'Yes, No and blank votes'],
      ['cast', 'All ballots cast'],
      ['eligible', 'Everyone who may vote'],
    ],
  },
  'ranked method': {
    label: 'Counting method',
    options: [
      ['irv', 'Instant runoff (one seat)'],
      ['stv-scottish', 'Single transferable vote, Scottish rules'],
      ['schulze', 'Schulze'],
    ],
  },
  'list method': {
    label: 'How seats are shared',
    options: [
      ['dhondt', 'D’Hondt'],
      ['hagenbach-bischoff', 'Hagenbach-Bischoff'],
      ['sainte-lague', 'Sainte-Laguë'],
      ['largest-remainder', 'Largest remainder'],
    ],
  },
  panachage: {
    label: 'Candidates of other lists',
    options: [
      ['true', 'May be chosen too'],
      ['false', 'May not be chosen'],
    ],
  },
  candidateTies: {
    label: 'Equal votes within a list',
    options: [
      ['lot', 'A lot decides'],
      ['list-order', 'The list’s order decides'],
    ],
  },
};

export const ruleWords = (kind: Kind, rule: string): RuleWords =>
  RULE_WORDS[`${kind} ${rule}`] ?? RULE_WORDS[rule] ?? { label: rule };

/** Model-made. */
const USUAL_GRADES: Record<string, readonly string[]> = {
  en: ['Excellent', 'Good', 'Fair', 'Poor', 'Reject'],
  de: ['Ausgezeichnet', 'Gut', 'Genügend', 'Ungenügend', 'Abzulehnen'],
  fr: ['Excellent', 'Bien', 'Passable', 'Insuffisant', 'À rejeter'],
  it: ['Ottimo', 'Buono', 'Sufficiente', 'Insufficiente', 'Da respingere'],
  es: ['Excelente', 'Bueno', 'Aceptable', 'Insuficiente', 'Rechazar'],
};

export function newContest(
  { contests, languages, styles }: Pick<Draft, 'contests' | 'languages' | 'styles'>,
  kind: Kind,
): DraftContest {
  const taken = new Set([...contests.map(({ id }) => id), ...styles.flatMap((style) => style.contests)]);
  const tags = [...Object.keys(USUAL_GRADES), ...languages];
  const grades = USUAL_GRADES.en?.map((english, index) => ({
    name: Object.fromEntries(tags.map((tag) => [tag, USUAL_GRADES[baseOf(tag)]?.[index] ?? english])),
    description: {},
  }));
  const id = freeId(kind === 'referendum' ? 'question' : 'contest', taken);
  return { id, kind, title: {}, description: {}, rules: {}, candidates: [], lists: [], grades: grades ?? [] };
}
