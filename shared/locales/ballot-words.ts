import * as BALLOTS from './ballots.ts';
import { firstKnownLanguage } from './languages.ts';

export type Words = Readonly<typeof BALLOTS.en>;

/** The words in the wanted language, else in one of the election's, else in English. */
export function wordsIn(language: string, languages: readonly string[] = []): Words {
  return BALLOTS[firstKnownLanguage([language, ...languages])];
}
