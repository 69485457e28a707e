import { expect, test } from 'vitest';
import { completeDefinition } from '../election/definition-file.ts';
import { accepted } from '../refusal.ts';
import { manifestFor, QUESTION } from '../testing/parties.ts';
import { termsToCopy, withGuardiansOf } from './copy.ts';
import { Draft } from './draft.ts';
import { draftOf } from './from-definition.ts';
import { isRehearsedBy, rehearsalOf } from './rehearsal.ts';
import { definitionOf } from './to-definition.ts';
import { setWay, wayOf, WAYS, withProposedWay } from './ways.ts';

const defined = (settings = {}) =>
  accepted(completeDefinition({ title: 'Vote', contests: [QUESTION], closesAt: '2099-01-01T00:00Z', ...settings }));

const STARTS = [
  { suite: 'modp-2048', quorum: 4, delivery: 'print', secondFactor: 'sign-on' },
  { suite: 'post-quantum', kem: 'ml-kem-1024', tripWires: 9 },
  { casting: 'link', voteAgain: false, secondFactor: 'sign-on' },
  { casting: 'link', delivery: 'sign-on' },
];

test.each(STARTS.flatMap((start) => WAYS.map((way) => [start, way])))('%j becomes a valid vote by %s', (start, way) => {
  const draft = withProposedWay(draftOf(defined(start)));
  setWay(draft, way);
  expect(definitionOf(draft).faults).toEqual([]);
  expect(wayOf(draft)).toBe(way);
  expect(draft.invitedGuardians).toBe(['link', 'sign-on'].includes(way) ? 3 : undefined);
});

test('a draft that the first release stored still means return codes and the installation’s guardians', () => {
  const contest = { id: 'fee', kind: 'referendum', title: { en: 'Fee?' }, description: {}, rules: {} };
  const draft = Draft.parse({
    version: 1,
    title: { en: 'Vote' },
    description: {},
    languages: ['en'],
    contests: [{ ...contest, candidates: [], lists: [], grades: [] }],
    styles: [],
    units: [],
    timeZone: 'UTC',
    opensAt: null,
    closesAt: { time: '2099-01-01T18:00', pass: null },
    settings: { quorum: 3 },
  });
  expect([wayOf(draft), draft.invitedGuardians, draft.wayIsProposed]).toEqual(['return-codes', undefined, undefined]);
  expect(definitionOf(draft).definition).toMatchObject({ suite: 'ristretto255', quorum: 3 });
});

test('an import gets a proposal only if it says nothing on how people vote', () => {
  const imported = (settings) => withProposedWay(draftOf(defined(settings)));
  expect(imported({})).toMatchObject({ wayIsProposed: true, invitedGuardians: 3, settings: { casting: 'link' } });
  for (const settings of [{ casting: 'return-codes' }, { delivery: 'print' }, { suite: 'modp-2048' }])
    expect(imported(settings)).toEqual(draftOf(defined(settings)));
  expect(imported({ casting: 'link', quorum: 3 })).toMatchObject({ invitedGuardians: 5, settings: { quorum: 3 } });
});

test('a rehearsal by link needs neither the invited guardians nor accounts', () => {
  const definition = defined({ casting: 'link', delivery: 'sign-on', quorum: 2 });
  const rehearsal = rehearsalOf(definition, 0);
  expect([rehearsal.casting, rehearsal.quorum, rehearsal.delivery]).toEqual(['link', undefined, undefined]);
  expect(isRehearsedBy(definition, { ...rehearsal, quorum: 3 })).toBe(true);
  expect(isRehearsedBy(defined(), rehearsal)).toBe(false);
});

test('a copy of a link election keeps its rules, and has its guardians to invite again', () => {
  const definition = { casting: 'link', voteAgain: false, delivery: 'sign-on', quorum: 3 };
  const manifest = manifestFor({ definition, guardians: 3, guardiansVisit: true });
  const invitees = ['ada', 'ben', 'cem'].map((name) => ({ name, email: `${name}@example.org` }));
  const terms = termsToCopy({ manifest, cards: { live: 9, revoked: 0, void: 0 } });
  const copy = Draft.parse(withGuardiansOf(draftOf(terms), manifest, invitees));
  expect(copy).toMatchObject({ settings: definition, invitedGuardians: 3, invitees });
  expect(definitionOf(copy).faults).toEqual([]);
});
