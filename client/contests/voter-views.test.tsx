// @vitest-environment happy-dom
import { expect, test } from 'vitest';
import { KINDS } from '@tabella/shared/contests/drafting';
import { completeDefinition } from '@tabella/shared/election/definition-file';
import { accepted } from '@tabella/shared/refusal';
import everyContest from '../../examples/every-contest.json';
import { showBallot } from './testing/ballot.tsx';

const { contests } = accepted(completeDefinition(everyContest));

test.each(KINDS)('%s preselects nothing, and is reviewed as skipped if left so', async (kind) => {
  const contest = contests.find((each) => each.kind === kind);
  const ballot = showBallot(contest);
  expect(ballot.container.querySelectorAll('input').length).toBeGreaterThan(1);
  expect([...ballot.chosen('radio'), ...ballot.chosen('checkbox')]).toEqual([]);
  expect(await ballot.review()).toEqual(['You skipped this. It counts as blank.']);
  expect(ballot.choice()).toBeUndefined();
});
