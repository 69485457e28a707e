// @vitest-environment happy-dom
import { cleanup, render } from '@testing-library/react';
import { afterEach, expect, test } from 'vitest';
import { manifestFor, QUESTION, TIMES } from '@tabella/shared/testing/parties';
import { Ballot } from './ballot.tsx';
import { InElection } from './frame.tsx';

afterEach(cleanup);

const WEIGHTS = { scale: '10000/1', notation: 'decimal', exactTotals: false };
const PLACES = ['contest/0', 'contest/1', 'contest/2', 'review'];
const BY_HEADS_FIRST = ['heads', undefined, 'both'];

/** The text of each page. */
function pages(weights, bases = BY_HEADS_FIRST) {
  const manifest = { ...manifestFor({ definition: { casting: 'link', contests: [QUESTION] } }), weights };
  const contests = bases.map((by, index) => ({ ...manifest.contests[0], id: `q${index}`, by }));
  return PLACES.map(
    (place) =>
      render(
        <InElection election={{ manifest, fingerprint: null, closesAt: TIMES.closes }}>
          <Ballot contests={contests} weight={weights && 4167} choices={{}} place={place} />
        </InElection>,
      ).container.textContent,
  );
}
const having = (texts, words) => PLACES.filter((_, index) => texts[index].includes(words));

test('each contest says what the vote weighs in it, and so does the review', () => {
  const texts = pages(WEIGHTS);
  expect(having(texts, 'Your vote has a weight of 0.4167.')).toEqual(['contest/1', 'contest/2', 'review']);
  expect(having(texts, 'Here every voter has one vote')).toEqual(['contest/0']);
  expect(having(texts, 'both by weight and by number of voters')).toEqual(['contest/2']);
  expect(having(texts, 'Some contests give every voter one vote')).toEqual(['review']);
  expect(having(texts, 'may reveal')).toEqual([]);
});

test('a rounded weight says so, and an election without weights says nothing', () => {
  expect(having(pages({ ...WEIGHTS, classes: ['0.4167'] }), '0.4167, rounded')).toHaveLength(3);
  expect(having(pages(undefined), 'weight')).toEqual([]);
});

test('with exact totals, whoever votes by weight is warned before choosing and before sending', () => {
  const exact = { ...WEIGHTS, exactTotals: true };
  expect(having(pages(exact), 'may reveal how you voted')).toEqual(['contest/1', 'review']);
  expect(having(pages(exact, ['heads', 'heads', 'heads']), 'may reveal')).toEqual([]);
});
