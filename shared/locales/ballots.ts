/** The words on ballots. They have a list of their own, since both pages and services need them. */
export { default as en } from './en/ballot.ts';
export { default as de } from './de/ballot.ts';
export { default as fr } from './fr/ballot.ts';
export { default as it } from './it/ballot.ts';
export { default as es } from './es/ballot.ts';
