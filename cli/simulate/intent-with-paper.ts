import { canonicalJson } from '@tabella/shared/canonical-json';
import type { Choice } from '@tabella/shared/contests/contest';
import type { Definition } from '@tabella/shared/election/definition';
import type { Result } from '@tabella/shared/election/result';
import type { PrintedCard } from '@tabella/shared/format/cards';
import { IntendedVotes } from './intent.ts';
import type { PaperVote } from './paper-votes.ts';

/** With paper, a contest must come out as it would have if everyone had voted online. */
export class IntendedVotesWithPaper extends IntendedVotes {
  readonly paper: PaperVote[] = [];
  readonly #allOnline: IntendedVotes;

  constructor(definition: Definition) {
    super(definition);
    this.#allOnline = new IntendedVotes(definition);
  }

  override add(card: PrintedCard, choices: readonly Choice[] | undefined): void {
    super.add(card, choices);
    this.#allOnline.add(card, choices);
  }

  addOnPaper(vote: PaperVote): void {
    super.add(vote.card, undefined);
    this.#allOnline.add(vote.card, vote.choices);
    this.paper.push(vote);
  }

  override gives(result: Result): boolean {
    if (this.paper.length === 0) return super.gives(result);
    const online = { ...result, rulings: [], contests: result.contests.map(({ combined, ...rest }) => rest) };
    const outcomes = ({ contests }: Result): string =>
      canonicalJson(contests.map(({ total, combined = total }) => combined));
    return super.gives(online) && outcomes(result) === outcomes(this.#allOnline.result);
  }
}
