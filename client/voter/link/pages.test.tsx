// @vitest-environment happy-dom
import { cleanup, render } from '@testing-library/react';
import { afterEach, expect, test } from 'vitest';
import { manifestFor, TIMES } from '@tabella/shared/testing/parties';
import { Frame, InElection } from '../frame.tsx';
import { Consequence, EarlierLinkPage, Introduction, VotedPage } from './pages.tsx';

afterEach(cleanup);

const withGuardians = manifestFor({ definition: { casting: 'link' }, guardians: 3, guardiansVisit: true });
const tracker = 'ab'.repeat(32);

function show(page, { manifest = withGuardians, ...rest } = {}) {
  cleanup();
  const election = { manifest, fingerprint: 'cd'.repeat(32), closesAt: TIMES.closes, ...rest };
  const shown = render(<InElection election={election}>{page}</InElection>);
  return { ...shown, text: shown.container.textContent };
}

function voted(view, arrival = 'returning', checkCode?) {
  const standing = { manifest: withGuardians, voting: 'open', tracker, castAt: TIMES.opens, ballotsLeft: 19, ...view };
  return show(<VotedPage view={standing} ballot={{ receipt: { tracker }, checkCode }} arrival={arrival} />);
}

test('voters are told of keys on the server, and not where only the registrar is there', () => {
  const placed = (guardians) => {
    const { authorities } = withGuardians;
    const registrar = { ...authorities.registrar, runs: 'with-server' };
    return {
      ...withGuardians,
      authorities: {
        ...authorities,
        registrar,
        guardians: authorities.guardians.map((each) => ({ ...each, runs: guardians })),
      },
    };
  };
  const [onServer, invited] = [placed('with-server'), placed('on-visits')];
  expect(show(<Introduction />, { manifest: onServer }).text).toContain('could find out how you voted');
  expect(show(<Introduction />, { manifest: invited }).text).not.toContain('could find out');
});

test.each([
  [null, 20, /^You can vote again until March 8, 2027/],
  [null, 1, /^Once you cast your vote, you cannot change it/],
  [tracker, 19, /^This vote will replace your earlier one. You can vote again/],
  [tracker, 1, /^This vote will replace your earlier one. Once you cast/],
])('the review says what casting means (%#)', (last, ballotsLeft, words) => {
  expect(show(<Consequence view={{ tracker: last, ballotsLeft }} />).text).toMatch(words);
});

test('while voting again, the pages say that the earlier vote counts', () => {
  expect(show(<Frame title="" uncast />).text).toContain('Your vote is not cast yet.');
  expect(show(<Frame title="" uncast />, { hasEarlierVote: true }).text).toContain('Your earlier vote still counts.');
});

test.each([
  [{}, true, 'Only your last vote counts'],
  [{ ballotsLeft: 0 }, false, 'this vote is final'],
  [{ voting: 'closed' }, false, 'No more votes can be cast'],
])('a voter who comes back with %j is told when they voted, and what is left to do', (view, again, words) => {
  const page = voted(view);
  expect(page.text).toContain('Your vote was cast on March 1, 2027');
  expect(page.text).toContain(words);
  expect(page.queryByRole('button', { name: 'Vote again' }) !== null).toBe(again);
  expect(page.text).not.toContain('second device');
});

test.each([
  ['overtaken', 'Another vote of yours was cast meanwhile', 'not the choices on this page'],
  ['late', 'Your new vote came too late', 'Your earlier vote counts.'],
])('choices that were %s are never called cast', (arrival, title, words) => {
  const page = voted({}, arrival);
  expect(page.getByRole('heading', { level: 1 }).textContent).toBe(title);
  expect(page.text).toContain(words);
});

test('the code that shows the vote is folded away, and is never printed', () => {
  const field = voted({}, 'cast', 'SECRET').getByDisplayValue(/\/check#ballot=SECRET$/);
  expect(field.closest('details.no-print').open).toBe(false);
});

test('a ballot of another card is only the service’s word, with no tick and no receipt', () => {
  const page = show(<EarlierLinkPage card="feedbeef" view={{ tracker, voting: 'open', ballotsLeft: 20 }} />);
  expect(page.getByRole('heading', { level: 1 }).textContent).toBe('No vote has been cast with this link');
  expect(page.container.querySelector('.cast')).toBeNull();
  expect(page.getAllByRole('button').map(({ textContent }) => textContent)).toEqual(['Vote again']);
});
