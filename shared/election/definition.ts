/** What an official decides about an election, with defaults. `manifestOf` turns it into what is signed. */
import * as z from 'zod';
import { Contest, fieldsOf, writeInCount } from '../contests/contest.ts';
import { paperRows } from '../contests/paper.ts';
import { attempt } from '../crypto/attempt.ts';
import { KemName } from '../crypto/kem.ts';
import { SuiteName } from '../format/schemes.ts';
import { Id, Instant, plainText } from '../schema.ts';
import { Language, Name, Paragraphs, TEXT_KEYS } from '../text.ts';
import { methodOf } from './suite.ts';

export const MAX_CONTESTS = 100;
export const MAX_OPTIONS_PER_CONTEST = 2000;
export const MAX_OPTIONS_PER_ELECTION = 20_000;
export const MAX_SLOTS = 1000;
export const MAX_GUARDIANS = 16;
export const MAX_AUDITORS = 16;
export const MAX_TRIP_WIRES = 1_000_000;

export { KemName };

/** The groups on the roll whose voters belong here. Without any, the id itself is the group. */
const groups = z.array(plainText(300)).max(1000).default([]);

export const Style = z.strictObject({
  id: Id,
  name: Name.optional(),
  contests: z.array(Id).min(1).max(MAX_CONTESTS),
  groups,
});
export type Style = z.infer<typeof Style>;

export const Unit = z.strictObject({ id: Id, name: Name.optional(), groups });
export type Unit = z.infer<typeof Unit>;

export const definitionShape = {
  version: z.literal(1, 'Expected the number 1: this program reads version 1 only').default(1),
  title: Name,
  description: Paragraphs.optional(),
  languages: z.array(Language).min(1).max(20),
  suite: SuiteName.default('ristretto255'),
  quorum: z.int().min(1).max(MAX_GUARDIANS).optional(),
  /** These two belong to a suite with trip wires. `tripWires` come from each auditor, for each list. */
  kem: KemName.optional(),
  tripWires: z.int().min(1).max(MAX_TRIP_WIRES).optional(),
  opensAt: Instant.optional(),
  closesAt: Instant.optional(),
  timeZone: z
    .string()
    .regex(/^[\w+\-/]{1,64}$/, 'Expected a time zone, such as "Europe/Zurich"')
    .default('UTC'),
  contests: z.array(Contest).min(1).max(MAX_CONTESTS),
  styles: z.array(Style).min(1).max(500),
  units: z.array(Unit).min(1).max(500),
  reportByUnit: z.boolean().default(false),
  minimumListSize: z.int().min(1).max(10_000).default(5),
  /** Every act that can move an outcome needs a second official's approval. Unless given, wherever two exist. */
  twoOfficials: z.boolean().optional(),
  /** Whether voters who are struck off after opening still count among the eligible. Unless given, they do. */
  keepStruckOff: z.boolean().optional(),
  /** With `print`, no card is emailed. Unless given, that holds for a roll without any address. */
  delivery: z.enum(['print', 'email']).optional(),
  /** Allows paper votes: from voters who are marked for that, and from at most `withoutCard` who never had a card. */
  paper: z
    .strictObject(
      { withoutCard: z.int().min(0).max(10_000_000).default(0) },
      {
        error: ({ code }) =>
          code === 'invalid_type'
            ? 'Expected {} or { "withoutCard": 10 }. For no votes on paper, leave it out'
            : undefined,
      },
    )
    .optional(),
  /** What a voter needs beside the card. */
  secondFactor: z.enum(['birth-date', 'sign-on']).optional(),
};

const Unchecked = z.strictObject(definitionShape);
export type Definition = z.infer<typeof Unchecked>;

/** What a definition and a manifest both say. Each has a version of its own. */
export type Terms = Omit<Definition, 'version'>;

type Path = (string | number)[];
type Complain = (path: Path, message: string) => void;

function checkUnique(values: readonly string[], pathOf: (index: number) => Path, complain: Complain): void {
  values.forEach((value, index) => {
    if (values.indexOf(value) < index) complain(pathOf(index), `"${value}" is repeated`);
  });
}

function checkTexts(value: unknown, path: Path, languages: readonly string[], complain: Complain): void {
  if (typeof value !== 'object' || value === null) return;
  if (TEXT_KEYS.includes(String(path.at(-1)))) {
    const given = Object.keys(value);
    for (const language of languages) {
      if (!given.includes(language)) complain(path, `The translation into "${language}" is missing`);
    }
    for (const language of given) {
      if (!languages.includes(language)) complain(path, `"${language}" is not among the election's languages`);
    }
    return;
  }
  for (const [key, inner] of Object.entries(value)) {
    checkTexts(inner, [...path, Array.isArray(value) ? Number(key) : key], languages, complain);
  }
}

function checkSizes({ contests }: Terms, complain: Complain): void {
  let [allOptions, allSlots] = [0, 0];
  contests.forEach((contest, index) => {
    const fields = fieldsOf(contest);
    const options = fields.reduce((sum, field) => sum + field.options.length, 0);
    if (options > MAX_OPTIONS_PER_CONTEST) {
      complain(['contests', index], `It needs ${options} return codes, and the limit is ${MAX_OPTIONS_PER_CONTEST}`);
    }
    allOptions += options;
    allSlots += fields.reduce((sum, field) => sum + field.slots, writeInCount(contest));
  });
  if (allOptions > MAX_OPTIONS_PER_ELECTION)
    complain(['contests'], `They need ${allOptions} return codes; the limit is ${MAX_OPTIONS_PER_ELECTION}`);
  if (allSlots > MAX_SLOTS) complain(['contests'], `They take ${allSlots} choices; the limit is ${MAX_SLOTS}`);
}

function checkStyles({ contests, styles }: Terms, complain: Complain): void {
  styles.forEach((style, index) => {
    checkUnique(style.contests, (position) => ['styles', index, 'contests', position], complain);
    style.contests.forEach((id, position) => {
      if (!contests.some((contest) => contest.id === id)) {
        complain(['styles', index, 'contests', position], `There is no contest "${id}"`);
      }
    });
  });
  contests.forEach(({ id }, index) => {
    if (!styles.some((style) => style.contests.includes(id)))
      complain(['contests', index], 'No style has this contest');
  });
}

/** The name under which a group on the roll is matched. */
export function groupKey(group: string): string {
  return group.normalize('NFKC').trim().toLowerCase();
}

/** Stored manifests pass through this too, so a stricter rule for new elections belongs with their creation. */
export function checkTerms(definition: Terms, context: z.RefinementCtx): void {
  if (context.issues.length > 0) return;
  const complain: Complain = (path, message) => context.addIssue({ code: 'custom', path, message });
  const { title, description, contests, styles, units, languages, opensAt, closesAt } = definition;
  checkUnique(languages, (index) => ['languages', index], complain);
  for (const [key, parts] of Object.entries({ contests, styles, units })) {
    checkUnique(
      parts.map(({ id }) => id),
      (index) => [key, index, 'id'],
      complain,
    );
  }
  for (const [key, parts] of Object.entries({ styles, units })) {
    const seen = new Set<string>();
    for (const group of parts.flatMap((part) => part.groups.map(groupKey))) {
      if (seen.has(group)) complain([key], `The group "${group}" is listed twice`);
      seen.add(group);
    }
  }
  checkTexts({ title, description, contests, styles, units }, [], languages, complain);
  checkStyles(definition, complain);
  checkSizes(definition, complain);
  for (const key of ['kem', 'tripWires'] as const) {
    if (definition[key] !== undefined && methodOf(definition) !== 'trip-wires')
      complain([key], `The suite ${definition.suite} has no such setting`);
  }
  const whole = definition.paper && contests.find((contest) => !paperRows(contest));
  if (whole)
    complain(['paper'], `Contest "${whole.id}" is decided by whole ballots, so no paper totals could be added to it`);
  if (opensAt && closesAt && closesAt <= opensAt) complain(['closesAt'], 'Voting must close after it opens');
}

export const Definition = Unchecked.superRefine(checkTerms).refine(
  ({ timeZone }) => attempt(() => new Intl.DateTimeFormat('en', { timeZone })) !== undefined,
  { path: ['timeZone'], message: 'There is no such time zone' },
);

/** In the definition's order, which is that of a ballot. */
export function contestsOfStyle(
  { contests, styles }: Pick<Definition, 'contests' | 'styles'>,
  style: string,
): Contest[] {
  const ids = styles.find(({ id }) => id === style)?.contests ?? [];
  return contests.filter(({ id }) => ids.includes(id));
}

/** The ids of the styles whose ballots have this contest. */
export function stylesWith({ styles }: Pick<Definition, 'styles'>, contest: string): Set<string> {
  return new Set(styles.filter((style) => style.contests.includes(contest)).map(({ id }) => id));
}

/** The style and unit of a voter in a group on the roll. An only style or unit takes everyone. */
export function placeOfGroup(
  definition: Pick<Definition, 'styles' | 'units'>,
  group: string,
): { style?: string; unit?: string } {
  const key = groupKey(group);
  const find = (parts: readonly (Style | Unit)[]): string | undefined =>
    parts.length === 1
      ? parts[0]?.id
      : (parts.find((part) => part.groups.map(groupKey).includes(key)) ?? parts.find((part) => part.id === key))?.id;
  return { style: find(definition.styles), unit: find(definition.units) };
}
