import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import * as BALLOTS from './ballots.ts';
import { firstKnownLanguage, LANGUAGES } from './languages.ts';
import * as SCREENS from './screens.ts';
import * as SERVICES from './services.ts';

const FILES = import.meta.glob(['./*/*.ts', '!./*/services.ts'], { eager: true, import: 'default' });

/** All of a language's texts, by the name of their file. */
const textsOf = (language) =>
  Object.fromEntries(
    Object.entries(FILES)
      .filter(([path]) => path.startsWith(`./${language}/`))
      .map(([path, texts]) => [path.split('/')[2], texts]),
  );

/** For each key: the values that its text takes, and its marks of emphasis. */
const placeholdersOf = (tree) =>
  typeof tree === 'string'
    ? (tree.match(/{{.*?}}|{\w+}|\*/g) ?? []).toSorted()
    : Object.fromEntries(Object.entries(tree).map(([key, inner]) => [key, placeholdersOf(inner)]));

test('every folder is a language on every list', () => {
  const folders = readdirSync(import.meta.dirname, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  for (const listed of [LANGUAGES, ...[BALLOTS, SERVICES, ...Object.values(SCREENS)].map(Object.keys)])
    expect(listed.toSorted()).toEqual(folders.map(({ name }) => name).sort());
});

describe.each(LANGUAGES)('%s', (language) => {
  const texts = textsOf(language);

  test('has the files, keys, placeholders and emphasis of the English', () => {
    expect(placeholdersOf(texts)).toEqual(placeholdersOf(textsOf('en')));
  });

  test('is listed with its own texts', () => {
    const { card, cardAudit, drafts, mail, notices } = SERVICES[language];
    expect(Object.keys(SERVICES[language]).sort()).toEqual(Object.keys(SERVICES.en).sort());
    expect([BALLOTS[language], card, cardAudit, drafts, mail, notices]).toEqual(
      ['ballot', 'card', 'card-audit', 'drafts', 'mail', 'notices'].map((name) => texts[`${name}.ts`]),
    );
  });

  test('does not put a missing ballot down to looking it up on another device', () => {
    expect(texts['public.ts']['verdict.absentCast']).not.toMatch(/device|Gerät|appareil|dispositivo/);
  });
});

test('a missing ballot is put down to an audit', () => {
  expect(SCREENS.PUBLIC_TEXTS.en['verdict.absentCast']).toMatch(/audit/);
});

test('every message that stands in for another has its key, its placeholders and its emphasis', () => {
  const { VOTER_TEXTS, VOTER_AUDIT_TEXTS, VOTER_LINK_TEXTS } = SCREENS;
  for (const { en } of [VOTER_AUDIT_TEXTS, VOTER_LINK_TEXTS])
    expect(placeholdersOf(VOTER_TEXTS.en)).toMatchObject(placeholdersOf(en.instead));
});

test('the board and the tracker have one German and one Italian name, on screens, cards and in mail', () => {
  expect(Object.keys(FILES)).toContain('./de/card-audit.ts');
  expect(Object.keys(FILES).filter((path) => /\bTafel\b|tracciator/i.test(JSON.stringify(FILES[path])))).toEqual([]);
});

test('a regional variety counts as its language, and English is the last resort', () => {
  expect([['rm', 'de-CH', 'fr'], ['rm'], ['constructor'], []].map(firstKnownLanguage)).toEqual([
    'de',
    'en',
    'en',
    'en',
  ]);
});
