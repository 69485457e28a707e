/** A guardian's promises while voting is open, against a server that signs whatever board it likes. */
import { expect, test, vi } from 'vitest';
import { ballotEntry } from '@tabella/shared/board/entries';
import { BallotBuilder } from '@tabella/shared/casting/return-codes/ballot-builder';
import { newResumption } from '@tabella/shared/casting/return-codes/resumed-answers';
import { seededRandom } from '@tabella/shared/crypto/random';
import { playedFollower } from '@tabella/shared/party/testing/played-follower';
import { memorySpillStore } from '@tabella/shared/tasks/spill';
import { lockBy } from '@tabella/shared/testing/forgeries';
import { ManualClock } from '@tabella/shared/testing/manual-clock';
import { answer, QUESTION, TIMES } from '@tabella/shared/testing/parties';
import { openElection } from '@tabella/shared/testing/played-election';
import { Mixer } from '../../mixer.ts';

const clock = new ManualClock();
const setClock = (instant) => clock.step(Date.parse(instant) - clock.now());

/** The last of three guardians, which a quorum of two does not need. */
async function guardian({ version } = {}) {
  setClock(TIMES.opens);
  const played = openElection({
    version,
    spare: 2,
    guardians: 3,
    overrides: { quorum: 2 },
    definition: { contests: [QUESTION] },
  });
  const { follower, unfolded } = await playedFollower(played, 'guardian-3', (own) => new Mixer(own, memorySpillStore), {
    clock,
  });
  await follower.copy.catchUp();
  const [card, responder] = [played.cards[0], follower.handler.castings['return-codes']];
  const outcomeOf = (reply) => reply.refused ?? 'given';
  return {
    played,
    card,
    unfolded,
    catchUp: follower.copy.catchUp,
    ballotFor: (given) => played.build(card, played.marks(card, { question: answer(given) })).ballot,
    answers: async (...ballots) =>
      (await responder.answer(ballots.map((ballot) => ({ ballot, table: card.locked.tables[2] })))).map(outcomeOf),
    async resumes(ballot) {
      const { resumption } = newResumption(
        played.election,
        played.unlock(card),
        played.voteOf(ballot).tracker,
        played.random,
      );
      return outcomeOf((await responder.answer([{ ballot, table: card.locked.tables[2], resumption }]))[0]);
    },
    finalises: () => outcomeOf(responder.finalise(card.printed.id)),
  };
}

test('a refused ballot locks nothing, and of two in one call only the first is answered', async () => {
  const { played, card, ballotFor, answers } = await guardian();
  const foreign = played.build(card, [{ fields: [[3]], writeIns: [] }]).ballot;
  expect(await answers(foreign)).toEqual(['invalid-ballot']);
  const [yes, no] = [ballotFor('yes'), ballotFor('no')];
  expect(await answers(yes, no, yes)).toEqual(['given', 'card-locked', 'given']);
  expect(await answers(foreign)).toEqual(['card-locked']);
});

test('another device gets the answer only for the locked ballot, and only until that is confirmed', async () => {
  const { played, card, catchUp, ballotFor, answers, resumes } = await guardian();
  const confirmed = played.confirmed(card);
  expect(await answers(confirmed.ballot)).toEqual(['given']);
  expect([await resumes(confirmed.ballot), await resumes(ballotFor('yes'))]).toEqual(['given', 'card-locked']);
  played.offer(ballotEntry(played.manifest, confirmed));
  await catchUp();
  expect([await resumes(confirmed.ballot), await answers(confirmed.ballot)]).toEqual(['already-voted', ['given']]);
});

test('another device gets no answer after the closing time, or in version 1', async () => {
  const [old, late] = [await guardian({ version: 1 }), await guardian()];
  expect(await old.resumes(old.ballotFor('yes'))).toBe('forbidden');
  const ballot = late.ballotFor('yes');
  expect(await late.answers(ballot)).toEqual(['given']);
  setClock(TIMES.closes);
  expect(await late.resumes(ballot)).toBe('closed');
});

test('a ballot whose randomness is on the board locks nothing', async () => {
  const { played, card, catchUp, ballotFor, answers } = await guardian();
  const stuck = (of) =>
    new BallotBuilder(played.election, played.unlock(of), seededRandom('stuck')).release(played.marks(of));
  const build = vi.spyOn(played, 'build').mockImplementation(stuck);
  played.vote(played.cards[1]);
  build.mockRestore();
  await catchUp();
  expect(await answers(stuck(card).ballot)).toEqual(['invalid-ballot']);
  expect(await answers(ballotFor('yes'))).toEqual(['given']);
});

test('a revoked card gets no answer', async () => {
  const { played, card, catchUp, ballotFor, answers } = await guardian();
  played.replace(card);
  await catchUp();
  expect(await answers(ballotFor('yes'))).toEqual(['revoked-card']);
});

test('only a ballot on the board is finalised, and after the close only that one is answered', async () => {
  const { played, card, catchUp, ballotFor, answers, finalises } = await guardian();
  expect(finalises()).toBe('not-found');
  const { ballot } = played.vote(card);
  played.close();
  await catchUp();
  setClock(TIMES.closes);
  expect([await answers(ballotFor('no'), ballot), finalises()]).toEqual([['already-voted', 'given'], 'given']);
});

test('a ballot that it locked itself still needs a quorum of locks on the board', async () => {
  const { played, card, unfolded, catchUp, ballotFor, answers, finalises } = await guardian();
  const ballot = ballotFor('yes');
  expect(await answers(ballot)).toEqual(['given']);
  const locks = [lockBy(played, 'guardian-3', ballot)];
  unfolded.push(ballotEntry(played.manifest, { ballot, locks, confirmation: played.confirmation(card, ballot) }));
  await expect(catchUp()).rejects.toThrow('needs locks by 2 different guardians');
  expect(finalises()).toBe('not-found');
});

test('after the closing time, a server that holds back `closed` gets no lock, even by showing the ballot as cast', async () => {
  const { played, card, unfolded, catchUp, ballotFor, answers } = await guardian();
  const ballot = ballotFor('yes');
  setClock(TIMES.closes);
  expect(await answers(ballot)).toEqual(['closed']);
  unfolded.push(ballotEntry(played.manifest, { ballot, locks: [], confirmation: played.confirmation(card, ballot) }));
  await expect(catchUp()).rejects.toThrow('bad ballot');
  expect(await answers(ballot)).toEqual(['closed']);
});
