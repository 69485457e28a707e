import { createClient, fetchTransport } from '@tabella/shared/api/client';

export const call = createClient(fetchTransport());
