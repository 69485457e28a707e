import { messageOf, RefusedError, type RefusalCode } from '@tabella/shared/refusal';

/** Why a step did not work. The pages explain the cause in the voter's language; the detail is for the organisers. */
export interface Failure {
  readonly cause: RefusalCode | 'offline';
  readonly detail: string;
}

export function isFailure(value: unknown): value is Failure {
  return typeof value === 'object' && value !== null && 'cause' in value && 'detail' in value;
}

/** `connected` says whether the last request got an answer of any kind. */
export function failureOf(error: unknown, connected: boolean): Failure {
  const cause = error instanceof RefusedError ? error.refusal.refused : 'internal';
  return { cause: cause === 'unavailable' && !connected ? 'offline' : cause, detail: messageOf(error) };
}

/** Trying again later may well work. */
export const isPassing = (cause: Failure['cause']): boolean =>
  ['offline', 'unavailable', 'rate-limited'].includes(cause);
