/** What officials decide in place of, or beside, the guardians' operators. */
import { isRefusal, refuse, type Refusal } from '../refusal.ts';
import { awaitsSafeguardConsent } from './consents.ts';
import { isUnlocked } from './small-lists.ts';
import { boxListsOf, phaseOf, type BoardState, type BoxList } from './state.ts';
import { outOfTurn, type Steps } from './step.ts';

function undecidedList(state: BoardState, number: number): BoxList | Refusal {
  if (phaseOf(state) !== 'counting') return outOfTurn('A small list is decided on during the count.');
  const list = boxListsOf(state)[number];
  if (!list) return refuse('not-found', `There is no list ${number}.`);
  if (!list.small) return refuse('forbidden', `List ${number} has enough ballots, and is counted.`);
  if (list.decision === 'withheld') return outOfTurn(`List ${number} is withheld, and stays so.`);
  return list.decision || isUnlocked(state, number) ? outOfTurn(`List ${number} is being opened already.`) : list;
}

function decide(state: BoardState, number: number, decision: BoxList['decision']): Refusal | undefined {
  const list = undecidedList(state, number);
  if (isRefusal(list)) return list;
  list.decision = decision;
  return undefined;
}

export const consentSteps: Steps<'consent' | 'withheld'> = {
  consent(state, { body }) {
    if (!state.manifest.oneMachine)
      return refuse('forbidden', "Outside one-machine mode only a guardian's operator can consent.");
    if (body.subject === 'small-list') return decide(state, body.list, 'consented');
    if (body.subject === 'weak-safeguards') {
      if (!awaitsSafeguardConsent(state)) return outOfTurn('No weak safeguard waits for consent.');
    } else if (!state.closed || state.consents.has(body.subject)) {
      return outOfTurn('This consent is given once, after the close.');
    }
    state.consents.add(body.subject);
    return undefined;
  },

  withheld: (state, { body }) => decide(state, body.list, 'withheld'),
};
