import { expect, test } from 'vitest';
import { accepted } from '../refusal.ts';
import { manifestFor, QUESTION } from '../testing/parties.ts';
import { termsToCopy } from './copy.ts';
import { draftOf } from './from-definition.ts';
import { manifestOf } from './new-manifest.ts';
import { definitionOf } from './to-definition.ts';

const ONIONS = { suite: 'post-quantum' };

/** The manifest of a copy for 5,000 voters without an address, made with five guardians, of an election for 200. */
function copied({ definition = {}, auditors = definition.suite ? 1 : 0, live = 200, ...options } = {}) {
  const original = manifestFor({
    definition: { contests: [QUESTION], minimumListSize: 5, ...definition },
    auditors,
    ...options,
  });
  const copy = definitionOf(
    draftOf(termsToCopy({ manifest: original, cards: { live, revoked: 0, void: 0 } })),
  ).definition;
  const { id, createdAt, closesAt, clientRelease, authorities } = manifestFor({ guardians: 5 });
  const facts = { id, createdAt, closesAt, clientRelease, oneMachine: true, sample: false };
  return accepted(
    manifestOf(copy, {
      ...facts,
      authorities: { ...authorities, ...(auditors > 0 && { auditors: original.authorities.auditors }) },
      twoOfficials: copy.twoOfficials ?? true,
      roll: { voters: 5000, addresses: 0 },
    }),
  );
}

test.each([1, 2])('a copy from version %i follows its own officials, guardians and roll', (version) => {
  expect(copied({ version, definition: { twoOfficials: false } })).toMatchObject({
    twoOfficials: true,
    delivery: 'print',
    quorum: 4,
    keepStruckOff: true,
  });
});

test.each([
  ['was proposed', 2000, 200, 50_000],
  ['was proposed for cards that are not issued yet', 2000, 0, 50_000],
  ['was lower', 9, 200, 50_000],
  ['was chosen to be higher', 60_000, 200, 60_000],
])('a copy of an election whose number of trip wires %s', (_, tripWires, live, expected) => {
  expect(copied({ definition: { ...ONIONS, tripWires, kem: 'x-wing' }, live })).toMatchObject({
    tripWires: expected,
    tripWiresPerBallot: 10,
    quorum: 5,
  });
});

test('a copy keeps what officials chose', () => {
  const chosen = {
    paper: { withoutCard: 3 },
    keepStruckOff: false,
    delivery: 'print',
    twoOfficials: true,
    quorum: 4,
    minimumListSize: 2,
  };
  const manifest = manifestFor({ definition: chosen });
  expect(draftOf(termsToCopy({ manifest, cards: { live: 9, revoked: 0, void: 0 } })).settings).toMatchObject(chosen);
});

test('a copy of a rehearsal does not open single ballots', () => {
  expect(copied({ definition: { minimumListSize: 1 }, overrides: { sample: true } }).minimumListSize).toBe(5);
});

test('a copy keeps the classes of weights, and asks anew about exact totals', () => {
  const definition = { contests: [QUESTION], exactTotals: true, weightClasses: ['1', '2'] };
  const manifest = manifestFor({ definition, weights: ['1.1'] });
  const { settings } = draftOf(termsToCopy({ manifest, cards: { live: 9, revoked: 0, void: 0 } }));
  expect(settings.weightClasses).toEqual(['1', '2']);
  expect(settings).not.toHaveProperty('exactTotals');
});
