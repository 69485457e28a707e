/** What the board holds about paper ballots, beside the rulings. */
import { canonicalJson } from '../canonical-json.ts';
import { gathered, WholeBallots, type WholeBallot } from '../contests/whole-ballots.ts';
import { attempt } from '../crypto/attempt.ts';
import { fromUtf8, utf8 } from '../crypto/bytes.ts';
import { contentHash } from '../crypto/hash.ts';
import { stylesWith } from '../election/definition.ts';
import type { PaperEvidence } from '../election/paper-votes.ts';
import { isRefusal, outOfTurn, refuse } from '../refusal.ts';
import { parse } from '../schema.ts';
import type { BoardState, EntryRules } from './state.ts';

export const ballotsBlob = (ballots: readonly WholeBallot[]): Uint8Array => utf8(canonicalJson(gathered(ballots)));

export const paperRules: EntryRules<'paper-ballots'> = {
  'paper-ballots'(state, { body }, { blob }) {
    if (!state.manifest.paper) return refuse('forbidden', 'The manifest allows no votes on paper.');
    if (!state.result || state.publishedAt) return outOfTurn('Paper ballots come between the count and publication.');
    if (state.paperBallots.has(body.ballots)) return outOfTurn('These paper ballots are on the board already.');
    if (!blob || contentHash(blob) !== body.ballots)
      return refuse('not-found', `The blob ${body.ballots} is missing or damaged.`);
    const json = attempt((): unknown => JSON.parse(fromUtf8(blob) ?? ''));
    const ballots = parse(WholeBallots.min(1), json, 'The paper ballots');
    if (isRefusal(ballots)) return ballots;
    if (contentHash(ballotsBlob(ballots)) !== body.ballots)
      return refuse('malformed', 'The paper ballots are not in canonical form.');
    state.paperBallots.set(body.ballots, ballots);
    return undefined;
  },
};

/** For the ruling at this place among the rulings, from 0. Envelopes that came after it do not count for it. */
export function paperEvidenceOf(state: BoardState, contest: string, ruling: number): PaperEvidence {
  const added = state.envelopes.flatMap(({ rulings, contests }) =>
    rulings <= ruling ? (contests.get(contest)?.added ?? []) : [],
  );
  const [styles, voters] = [stylesWith(state.manifest, contest), [...added]];
  let heaviest = 0;
  for (const { style, status, revocation, weight = 1 } of state.manifest.weights ? state.cards.values() : []) {
    if (status !== 'void') heaviest = Math.max(heaviest, weight);
    if (revocation?.reason === 'paper' && styles.has(style)) voters.push(weight);
  }
  voters.sort((one, other) => one - other);
  return { added: added.length, weights: { voters, heaviest }, ballots: state.paperBallots };
}
