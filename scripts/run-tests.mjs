import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

/**
 * Runs some tests of a built checkout, with settings that make them longer. None may skip.
 * @param {string[]} filters
 * @param {Record<string, string>} settings
 */
export function runTests(filters, settings) {
  const env = { ...process.env, ...settings, TABELLA_NO_SKIPS: '1' };
  const options = { cwd: join(import.meta.dirname, '..'), env, stdio: /** @type {const} */ ('inherit') };
  const { status } = spawnSync(process.execPath, ['node_modules/vitest/vitest.mjs', 'run', ...filters], options);
  process.exitCode = status ?? 1;
}
