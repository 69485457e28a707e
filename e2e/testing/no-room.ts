/** A full disk without filling one: under a file size limit of nothing, the system refuses every write of a process. */
import { execFileSync } from 'node:child_process';
import { expect } from 'vitest';
import { findProgram } from '@tabella/cli/tools/programs';
import { available } from './available.ts';
import { outcomeOf } from './device.ts';

export const hasPrlimit = available('prlimit', findProgram('prlimit'));

/** `uid` and `gid` are the process's own, if they are not the test's. */
export function limitFileSize({ pid, uid, gid }, size) {
  execFileSync('prlimit', [`--pid=${pid}`, `--fsize=${size}:`], { uid, gid });
}

export const SERVICE_ERROR = expect.stringMatching(/^(internal|unavailable)$/);

/** As a voter presses "Try again". */
export const worksAgain = (call) =>
  expect.poll(() => outcomeOf(call()), { timeout: 60_000, interval: 300 }).toBe('accepted');
