import { countRankings } from '../contests/ranked/count.ts';
import type { Rankings } from '../contests/ranked/rankings.ts';
import type { RankedCount, RankedMethod } from '../contests/ranked/schema.ts';
import { Piles } from '../contests/ranked/stages.ts';
import { ONE_VOTE } from '../count/exact.ts';
import { mostVotes, Ties } from '../count/outcome.ts';
import { refuse, type Refusal } from '../refusal.ts';
import type { BallotFile } from './ballot-file.ts';

export type FileMethod = RankedMethod | 'plurality';

export type FileCount = Omit<RankedCount, 'method'> & { readonly method: FileMethod; readonly seats: number };

export interface FileRules {
  readonly method: FileMethod;
  readonly seats?: number;
  /** Each lot's order, by candidate number. */
  readonly lots?: readonly (readonly string[])[];
}

/** The file's number of seats holds only for the methods that are made to fill several. */
export function seatsFor(file: BallotFile, { method, seats }: FileRules): number {
  return seats ?? (method === 'irv' || method === 'schulze' ? 1 : file.seats);
}

function plurality(rankings: Rankings, seats: number, ties: Ties): Omit<RankedCount, 'method'> {
  const piles = new Piles(rankings, (parts) => String(parts / ONE_VOTE));
  const rows = rankings.candidates.map((candidate, index) => ({
    candidate,
    votes: Number(piles.total(index) / ONE_VOTE),
  }));
  const outcome = mostVotes(rows, seats, ties);
  piles.elect(outcome.winners.map((id) => rankings.candidates.indexOf(id)));
  return { ...outcome, quota: null, stages: piles.stages, pairwise: null, paths: null, order: null };
}

/** Counts by the same functions as an election. A lot that settles no tie of this count is refused. */
export function countFile(file: BallotFile, rules: FileRules): FileCount | Refusal {
  const { method, lots = [] } = rules;
  const seats = seatsFor(file, rules);
  const standing = file.names.length;
  if (seats > standing) return refuse('malformed', `There are more seats (${seats}) than candidates (${standing}).`);
  if (method === 'irv' && seats > 1) return refuse('malformed', 'Instant runoff fills one seat: use stv-scottish.');
  const ties = new Ties(lots);
  const count =
    method === 'plurality' ? plurality(file.rankings, seats, ties) : countRankings(method, file.rankings, seats, ties);
  const unused = lots.find((lot) => !count.lots.some((used) => used.join() === lot.join()));
  if (unused) {
    const open = count.tied.length > 0 ? ` The count waits for a lot over ${count.tied.join(',')}.` : '';
    return refuse('conflict', `The lot ${unused.join(',')} settles no tie of this count.${open}`);
  }
  return { ...count, method, seats };
}
