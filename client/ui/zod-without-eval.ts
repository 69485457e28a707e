/** The build puts this in place of "zod", whose compiled parsers need the eval that the pages' policy forbids. */
import { config } from 'zod/v4';

config({ jitless: true });

export * from 'zod/v4';
