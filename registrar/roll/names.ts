import type { Voter } from '@tabella/shared/election/roll';
import { folded } from './rows.ts';

/** "One, Voter" and "voter one" are one name. */
export const nameKey = (name: string): string => name.split(/[ ,]+/).map(folded).sort().join('');

/** For two rows with the same id or address. */
export const mayBeOnePerson = (one: Voter, other: Voter): boolean =>
  one.name === '' || other.name === '' || nameKey(one.name) === nameKey(other.name);
