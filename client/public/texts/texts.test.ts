import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packagePath } from '@tabella/native/package-root';
import { de } from './de.ts';
import { en } from './en.ts';
import { es } from './es.ts';
import { fr } from './fr.ts';
import { it } from './it.ts';

const placesIn = (texts) =>
  Object.fromEntries(Object.entries(texts).map(([key, text]) => [key, new Set(text.match(/{{\w+}}/g))]));

test.each(Object.entries({ de, fr, it, es }))('%s has a place for every value that English has', (_, texts) => {
  expect(placesIn(texts)).toEqual(placesIn(en));
});

test('the board and the tracker have one German and one Italian name, on screens, cards and in mail', () => {
  const sources = ['client', 'registrar', 'shared'].flatMap((folder) =>
    readdirSync(packagePath(folder), { recursive: true })
      .filter((path) => /(?<!\.test)\.tsx?$/.test(path) && !path.includes('node_modules'))
      .map((path) => join(folder, path)),
  );
  expect(sources).toContain(join('registrar', 'pdf', 'onion-words.ts'));
  expect(sources.filter((path) => /\bTafel\b|tracciator/i.test(readFileSync(packagePath(path), 'utf8')))).toEqual([]);
});

test('a missing ballot is put down to an audit, and not to looking it up on another device', () => {
  expect(en['verdict.absentCast']).toMatch(/audit/);
  for (const texts of [en, de, fr, it, es])
    expect(texts['verdict.absentCast']).not.toMatch(/device|Gerät|appareil|dispositivo/);
});
