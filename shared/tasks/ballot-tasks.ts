import type { BoardedBallot } from '../board/entries.ts';
import { publicCardOf, type BoardState } from '../board/state.ts';
import type { Verdicts } from '../casting/return-codes/ballot-checks.ts';
import { present } from '../lists.ts';
import { referenceTo } from './environment.ts';
import type { Runner } from './runner.ts';

/** Checks ballots that have been folded, which has left only those of the election's own method. */
export function checkBoarded(state: BoardState, ballots: readonly BoardedBallot[], runner: Runner): Promise<Verdicts> {
  const election = referenceTo(present(state.election, 'the keys of the election'));
  const cardOf = ({ ballot }: BoardedBallot) => publicCardOf(present(state.cards.get(ballot.card), 'a folded card'));
  const confirmed = ballots.flatMap((body) => ('locks' in body ? [{ card: cardOf(body), confirmed: body }] : []));
  const onions = ballots.flatMap((body) => ('locks' in body ? [] : [{ card: cardOf(body), ballot: body.ballot }]));
  return onions.length > 0
    ? runner.run('checkOnions', { election, items: onions })
    : runner.run('checkConfirmedBallots', { election, items: confirmed });
}
