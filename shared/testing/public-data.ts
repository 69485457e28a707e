import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const folder = process.env.TABELLA_TEST_DATA ?? '';

/** Public vectors and elections are not part of the repository. Tests that need them are skipped without, except in CI. */
export const hasPublicData = folder !== '' && existsSync(folder);

if (!hasPublicData && process.env.TABELLA_NO_SKIPS) {
  throw new Error('TABELLA_TEST_DATA must name the folder of public test data.');
}

export const publicDataPath = (...path) => join(folder, ...path);
export const readPublicJson = (...path) => JSON.parse(readFileSync(publicDataPath(...path), 'utf8'));
