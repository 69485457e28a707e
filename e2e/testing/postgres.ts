import { findPostgres } from '@tabella/cli/tools/postgres';
import { available } from './available.ts';

export { startPostgres } from '@tabella/cli/tools/postgres';
export const hasPostgres = available('PostgreSQL', findPostgres());
