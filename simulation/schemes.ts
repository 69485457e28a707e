/** What the simulation needs of each scheme. A scheme without its rows fails the tests. */
import { castByLinkOn, voteByLinkOn } from '@tabella/cli/simulate/link-voter';
import { castOnionOn } from '@tabella/cli/simulate/onion-voter';
import { castVoteOn, persistently } from '@tabella/cli/simulate/voter';
import { OnionSession } from '@tabella/shared/casting/cast-or-audit/onion-session';
import { LinkSession } from '@tabella/shared/casting/link/link-session';
import { VotingSession } from '@tabella/shared/casting/return-codes/voting-session';
import {
  Casting,
  castingsOfSuite,
  castingTraitsOf,
  traitsOf,
  type ByCasting,
  type ByTally,
} from '@tabella/shared/format/schemes';
import { SuiteName } from '@tabella/shared/format/suites';

async function choose(Session, device, electionId, card, choices) {
  const session = await persistently(device, () => Session.start(device, electionId, card.startCode));
  if (session.view().step === 'cast') await session.voteAgain();
  for (const [index, { id }] of session.view().contests.entries()) await session.choose(id, choices[index]);
  return session;
}

/** Each way of casting in the first suite that has it, which is the fastest, and again with invited guardians if it can. */
const UNWEIGHTED = Casting.options.flatMap((casting) => {
  const terms = { casting, suite: SuiteName.options.find((suite) => castingsOfSuite(suite).includes(casting)) };
  return castingTraitsOf(terms).registrarIsWitness ? [terms, { ...terms, guardiansAway: true }] : [terms];
});

/** Each of those, and again by weight if it can. */
export const SCHEMES = [
  ...UNWEIGHTED,
  ...UNWEIGHTED.filter((scheme) => traitsOf(scheme).mixesByContest).map((scheme) => ({ ...scheme, weighted: true })),
];

export const CASTINGS: ByCasting<{
  /** A whole vote, which gives a receipt. */
  vote;
  /** The same, where the card's other device may cast just afterwards. */
  voteAsRival;
  /** Goes as far as a voter can without casting, and leaves. */
  abandon;
  /** Gives the rows, as [table, key], that a party has promised to hold by sending this answer. */
  promisedRows;
}> = {
  'return-codes': {
    vote: castVoteOn,
    voteAsRival: castVoteOn,
    async abandon(device, ...ballot) {
      const session = await choose(VotingSession, device, ...ballot);
      await persistently(device, () => session.send());
    },
    promisedRows(electionId, request, answer) {
      if (!request.path.endsWith('/answers') || answer.status !== 200) return [];
      const [{ ballots }, { answers }] = [request, answer].map(({ body }) => JSON.parse(Buffer.from(body).toString()));
      return ballots
        .filter((_, index) => !answers[index].refused)
        .map(({ ballot }) => ['locks', [electionId, ballot.card]]);
    },
  },
  link: {
    vote: voteByLinkOn,
    voteAsRival: async (...ballot) => ({ receipt: (await castByLinkOn(...ballot)).receipt, wrong: [] }),
    async abandon(device, ...ballot) {
      (await choose(LinkSession, device, ...ballot)).prepare();
    },
    promisedRows: () => [],
  },
  'cast-or-audit': {
    vote: castOnionOn,
    voteAsRival: castOnionOn,
    async abandon(device, ...ballot) {
      const session = await choose(OnionSession, device, ...ballot);
      await session.audit(await session.seal());
    },
    promisedRows: () => [],
  },
};

export const TALLIES: ByTally<{
  /** The parties of an installation. */
  parties;
  /** What a small election's definition adds. */
  definition;
}> = {
  shuffle: { parties: { guardians: 4 }, definition: {} },
  'trip-wires': { parties: { guardians: 2, auditors: 2 }, definition: { tripWires: 2 } },
};
