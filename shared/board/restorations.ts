import type { BoardState } from './state.ts';

/** With less than this left, voters cannot be told in time that they must vote again. */
const MIN_TIME_LEFT_MS = 3_600_000;

/**
 * Whether a restore lost votes too late for them to be cast again. Such an election does not close by itself, and may be
 * extended even after its closing time: officials choose between that and counting without those votes.
 */
export function restoredTooLate({ restorations, closesAt }: Pick<BoardState, 'restorations' | 'closesAt'>): boolean {
  return restorations.some(({ at }) => Date.parse(closesAt) - Date.parse(at) < MIN_TIME_LEFT_MS);
}
