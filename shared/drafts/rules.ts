/** A contest's rules, as the texts of a form. */
import type { DraftContest, Kind } from './draft.ts';

/** Each kind's rules, with what a new contest starts from. The empty text leaves a rule out. */
const RULES: Record<Kind, Record<string, string>> = {
  referendum: { majority: 'simple', denominator: 'valid', threshold: '2/3', quorum: '' },
  choose: { seats: '1', choices: '', writeIns: '0' },
  approval: { seats: '1', writeIns: '0' },
  ranked: { method: 'irv', seats: '1', ranks: '' },
  list: { seats: '', method: 'dhondt', threshold: '', panachage: 'true', cumulation: '1', candidateTies: 'lot' },
  score: { seats: '1', maxScore: '5' },
  star: { maxScore: '5' },
  'majority-judgment': { seats: '1' },
};

const NUMBERS = ['seats', 'choices', 'writeIns', 'ranks', 'cumulation', 'maxScore'];
const MAY_BE_EMPTY = ['choices', 'ranks', 'quorum', 'threshold'];

/** The rules that apply now. A simple majority has no threshold, for one, and instant runoff has one seat. */
export function rulesInForce({ kind, rules }: Pick<DraftContest, 'kind' | 'rules'>): Record<string, string> {
  const all = Object.entries(RULES[kind]).map(([rule, usual]) => [rule, rules[rule] ?? usual] as const);
  const { majority, method } = Object.fromEntries(all);
  const idle = [
    majority === 'simple' && 'denominator',
    majority && majority !== 'qualified' && 'threshold',
    method === 'irv' && 'seats',
  ];
  return Object.fromEntries(all.filter(([rule]) => !idle.includes(rule)));
}

/** Rules of the same name mean the same in every kind, except these. */
export function withKind(contest: DraftContest, kind: Kind): DraftContest {
  const { method, threshold, ...rules } = contest.rules;
  return kind === contest.kind ? contest : { ...contest, kind, rules };
}

/** What is no number stays a text, for the definition's schema to refuse at its place. */
export function numberIn(typed: string): number | string {
  return /^\d{1,15}$/.test(typed.trim()) ? Number(typed) : typed;
}

function valueOf(rule: string, typed: string): unknown {
  if (MAY_BE_EMPTY.includes(rule) && typed.trim() === '') return undefined;
  if (NUMBERS.includes(rule)) return numberIn(typed);
  if (rule === 'panachage') return typed === 'true';
  return typed.replace(/\s/g, '').replace(/,(\d\d?%)$/, '.$1');
}

/** As a definition has them. */
export function rulesOf(contest: DraftContest): Record<string, unknown> {
  const values = Object.entries(rulesInForce(contest)).map(([rule, typed]) => [rule, valueOf(rule, typed)] as const);
  return Object.fromEntries(values.filter(([, value]) => value !== undefined));
}

export function typedRules(contest: { readonly kind: Kind }): Record<string, string> {
  const given = Object.entries(contest).filter(([key]) => Object.hasOwn(RULES[contest.kind], key));
  return Object.fromEntries(given.map(([rule, value]) => [rule, String(value ?? '')]));
}
