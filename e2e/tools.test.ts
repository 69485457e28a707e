import { existsSync } from 'node:fs';
import pg from 'pg';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { findChromium } from '@tabella/cli/tools/chromium';
import { available } from './testing/available.ts';
import { hasChromium, launchChromium } from './testing/chromium.ts';
import { hasPostgres, startPostgres } from './testing/postgres.ts';

afterEach(() => vi.unstubAllEnvs());

test.skipIf(!hasPostgres)('a private PostgreSQL syncs its commits and leaves nothing behind', async () => {
  const postgres = await startPostgres();
  onTestFinished(() => postgres.stop());
  const url = await postgres.createDatabase();
  expect(await postgres.createDatabase()).not.toBe(url);
  const client = new pg.Client(url);
  await client.connect();
  const { rows } = await client.query(
    `select current_setting('fsync') fsync, current_setting('data_directory') folder`,
  );
  await client.end();
  expect(rows[0].fsync).toBe('on');
  expect(existsSync(rows[0].folder)).toBe(true);
  await postgres.stop();
  expect(existsSync(rows[0].folder)).toBe(false);
});

test.skipIf(!hasChromium)('Chromium runs a page', async () => {
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.setContent('<script>document.title = 6 * 7</script>');
  expect(await page.title()).toBe('42');
});

test('a wrong TABELLA_CHROMIUM is an error, not a reason to use another browser', () => {
  vi.stubEnv('TABELLA_CHROMIUM', import.meta.dirname);
  expect(findChromium).toThrow('which is not a program');
});

test('a missing program is an error only where skips are forbidden', () => {
  vi.stubEnv('TABELLA_NO_SKIPS', '');
  expect(available('A program', undefined)).toBe(false);
  vi.stubEnv('TABELLA_NO_SKIPS', '1');
  expect(() => available('A program', undefined)).toThrow('A program is missing');
});
