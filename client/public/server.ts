import { createClient, fetchTransport } from '@tabella/shared/api/client';

// A worker's own address is a blob, against which no path resolves.
export const server = createClient(fetchTransport(location.origin));
