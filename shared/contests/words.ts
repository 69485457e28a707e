// MOVED
export * from '../locales/ballot-words.ts';
export * as WORDS from '../locales/ballots.ts';
