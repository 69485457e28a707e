import { expect, test } from 'vitest';
import { seededRandom } from '../crypto/random.ts';
import { factorProof, factorTag, factorTags } from './second-factor.ts';

const voter = { id: 'S-007', email: 'Zoë@example.org', birthDate: '1985-03-27' };
const tagsOf = (secondFactor, change = {}, code = 'CODE', id = 'vote') =>
  factorTags({ id, secondFactor }, code, { ...voter, ...change }, seededRandom('tags'));
const dateTag = (date) => factorTag(factorProof('vote', 'CODE', { kind: 'birth-date', date }));
const identityTag = (identity) => factorTag(factorProof('vote', 'CODE', { kind: 'sign-on' }), identity);

test.each(['birth-date', 'sign-on'])('the tags of a %s change with the start code and the election', (kind) => {
  const all = [...tagsOf(kind), ...tagsOf(kind, {}, 'OTHER'), ...tagsOf(kind, {}, 'CODE', 'other')];
  expect(new Set(all).size).toBe(all.length);
});

test('only the date on the roll meets the tag, and none if the roll has none', () => {
  expect(tagsOf('birth-date')).toEqual([dateTag('1985-03-27')]);
  expect(tagsOf('birth-date')).not.toContain(dateTag('1985-03-28'));
  expect(tagsOf('birth-date', { birthDate: undefined })).not.toContain(dateTag(''));
  expect(tagsOf(undefined)).toBeUndefined();
});

test('the id or the address meets a tag in any case, and the tags do not show whether there is an address', () => {
  expect(tagsOf('sign-on')).toEqual(['s-007', 'ZOE\u0308@example.org'].map(identityTag).sort());
  for (const email of ['', 's-007']) {
    expect(new Set(tagsOf('sign-on', { email })).size).toBe(2);
    expect(tagsOf('sign-on', { email })).not.toContain(identityTag(''));
  }
});
