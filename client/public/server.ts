import { createClient, fetchTransport } from '@tabella/shared/api/client';
import { messageOf, refuse, RefusedError, type Refusal } from '@tabella/shared/refusal';

// A worker's own address is a blob, against which no path resolves.
export const server = createClient(fetchTransport(location.origin));

export function refusalOf(error: unknown): Refusal {
  return error instanceof RefusedError ? error.refusal : refuse('internal', messageOf(error));
}
