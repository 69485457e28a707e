import * as z from 'zod';

export const SuiteName = z.enum(['ristretto255', 'modp-2048', 'modp-3072', 'post-quantum']);
export type SuiteName = z.infer<typeof SuiteName>;
