import { abridgeWriteIns } from './choose/abridge.ts';
import type { ContestResult } from './result.ts';

export const abridge = (result: ContestResult, seats: number, extra: number): ContestResult =>
  'writeIns' in result ? abridgeWriteIns(result, seats, extra) : result;

export { LISTED_WRITE_INS, UnlistedWriteIns, unlistedIn } from './common/unlisted-write-ins.ts'; // MOVED
