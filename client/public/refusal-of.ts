import { messageOf, refuse, RefusedError, type Refusal } from '@tabella/shared/refusal';

export function refusalOf(error: unknown): Refusal {
  return error instanceof RefusedError ? error.refusal : refuse('internal', messageOf(error));
}
