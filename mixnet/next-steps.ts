/** What a guardian does next: a function of the board and of what it has itself established. */
import type { Waiting } from '@tabella/shared/api/party';
import {
  answerDueFrom,
  awaitsSafeguardConsent,
  isKeptShut,
  lacksConsent,
  type ListAnswer,
} from '@tabella/shared/board/consents';
import { restoredTooLate } from '@tabella/shared/board/restorations';
import { nameOfList } from '@tabella/shared/board/small-lists';
import {
  chainEnd,
  chainHashOf,
  currentDecryptions,
  guardianIds,
  isWithheld,
  phaseOf,
  type BoardState,
  type MixList,
  type ShuffleLink,
} from '@tabella/shared/board/state';
import type { OnionList } from '@tabella/shared/tally/trip-wires/state';
import { textIn } from '@tabella/shared/text';

/** All that it takes to agree to an extension or a close, in any suite. */
export interface Clock {
  readonly id: string;
  /** By this guardian's own clock, in milliseconds. */
  readonly now: number;
  /** When it first saw `closed` on the board. */
  readonly sawCloseAt: number | undefined;
  hasConsent(subject: string): boolean;
}

export interface Knowledge extends Clock {
  /** Whether each shuffle that it has verified was proven, by the index of its entry. */
  readonly shuffleVerdicts: ReadonlyMap<number, boolean>;
}

export type Step = { readonly needs?: Waiting | undefined } & (
  | { readonly action: 'commit' | 'share' | 'confirm-keys' | 'note-close' }
  | { readonly action: 'extend'; readonly closesAt: string }
  | { readonly action: 'sign-box'; readonly hash: string }
  | {
      readonly action: 'mix';
      readonly list: MixList;
      readonly turn: number;
      readonly input: string | null;
      readonly chain: string;
    }
  | { readonly action: ListAnswer; readonly list: MixList }
  | { readonly action: 'verify' | 'complain' | 'decrypt'; readonly list: MixList; readonly link: ShuffleLink }
);

/** A server whose clock is ahead by less than this has not closed early. The guardian still waits for its own. */
const CLOCK_SLACK_MS = 60_000;

function consentTo({ manifest }: BoardState, what: string, question: string): Waiting {
  return {
    subject: `${manifest.id}/${what}`,
    message: `"${textIn(manifest.title, 'en', manifest.languages)}": ${question}`,
  };
}

function ceremonySteps(state: BoardState, { id }: Knowledge): Step[] {
  if (awaitsSafeguardConsent(state)) return [];
  const all = guardianIds(state).length;
  if (!state.keyCommitments.has(id)) return [{ action: 'commit' }];
  if (state.keyCommitments.size === all && !state.contributions.has(id)) return [{ action: 'share' }];
  return state.contributions.size === all && !state.keyConfirmations.has(id) ? [{ action: 'confirm-keys' }] : [];
}

export function extensionSteps(state: BoardState, { id, now }: Clock): Extract<Step, { action: 'extend' }>[] {
  const { extension, manifest } = state;
  // Only a whole machine is ever restored. Elsewhere, a server could say so to reopen an election.
  const tooLate = now >= Date.parse(state.closesAt) && !(manifest.oneMachine && restoredTooLate(state));
  if (!extension || extension.consents.has(id) || tooLate) return [];
  const { closesAt } = extension;
  const needs = manifest.oneMachine
    ? undefined
    : consentTo(state, `extension/${closesAt}`, `Extend voting until ${closesAt}?`);
  return [{ action: 'extend', closesAt, needs }];
}

/**
 * Every ballot was verified before its entry was stored, and this guardian confirms only stored entries. So the box
 * of its own copy of the board holds all that it confirmed, and that copy has only one box.
 */
export function boxSteps(state: BoardState, knowledge: Clock): Step[] {
  const { closed, manifest } = state;
  if (!closed || state.boxSigners.has(knowledge.id)) return [];
  if (knowledge.sawCloseAt === undefined) return [{ action: 'note-close' }];

  const closesAt = Date.parse(state.closesAt);
  // An early close stays early: waiting until the closing time does not give voters their time back.
  const early = Date.parse(closed.at) < closesAt || knowledge.sawCloseAt < closesAt - CLOCK_SLACK_MS;
  if (!early && knowledge.now < closesAt) return [];
  const needs = [
    early &&
      !(manifest.oneMachine && closed.byOfficial) &&
      consentTo(state, 'early-close', `Voting was closed before ${state.closesAt}. Accept that?`),
    !state.registrarClosed &&
      !state.consents.has('without-registrar') &&
      consentTo(
        state,
        'without-registrar',
        'The registrar has not ended its entries. Count without it, leaving eligibility unproven?',
      ),
  ].find((waiting) => waiting && !knowledge.hasConsent(waiting.subject));
  return [{ action: 'sign-box', hash: closed.box, needs: needs || undefined }];
}

/** What an operator is asked before a small list is opened. Version 1 has one consent for all of them. */
export function smallListConsent(state: BoardState, list: MixList | OnionList): Waiting {
  const { manifest } = state;
  const { length } = list.ballots;
  if (manifest.version === 1) {
    const question = `A list has fewer than ${manifest.minimumListSize} ballots, which hides a vote poorly. Decrypt it?`;
    return consentTo(state, 'small-lists', question);
  }
  const ballots =
    length === 1
      ? '1 ballot, so its result is that vote'
      : `${length} ballots, so its result can show how someone voted`;
  const question = `${nameOfList(manifest, list).slice(0, 1200)} has only ${ballots}. Open it? Otherwise ask the officials to withhold it.`;
  return consentTo(state, `small-list/${list.number}/${length}-ballots`, question);
}

function listSteps(state: BoardState, list: MixList, { id, shuffleVerdicts }: Knowledge): Step[] {
  const { turn, chain } = list;
  if (isWithheld(list)) return [];
  const hasTurn = turn?.guardian === id;
  if (!hasTurn && !list.allMayDecrypt && !chain.some(({ author }) => author === id)) return [];
  if (currentDecryptions(state, list).some(({ author }) => author === id)) return [];

  // In order, and only the first in doubt: a shuffle of a bad list says nothing about its author.
  const link = chain.find(({ author, index }) => author !== id && shuffleVerdicts.get(index) !== true);
  if (link) {
    if (!shuffleVerdicts.has(link.index)) return [{ action: 'verify', list, link }];
    return list.complaints.some(({ author, about }) => author === id && about === link)
      ? []
      : [{ action: 'complain', list, link }];
  }
  if (hasTurn)
    return [
      { action: 'mix', list, turn: turn.index, input: chain.at(-1)?.output ?? null, chain: chainHashOf(state, list) },
    ];

  const end = chainEnd(state, list);
  const needs = lacksConsent(state, list) ? smallListConsent(state, list) : undefined;
  return end && !isKeptShut(state, list) ? [{ action: 'decrypt', list, link: end, needs }] : [];
}

function answerSteps(state: BoardState, list: MixList, { id }: Knowledge): Step[] {
  const action = answerDueFrom(state, id, list);
  return action ? [{ action, list, needs: action === 'list-consent' ? smallListConsent(state, list) : undefined }] : [];
}

export function nextSteps(state: BoardState, knowledge: Knowledge): Step[] {
  switch (phaseOf(state)) {
    case 'ceremony':
      return ceremonySteps(state, knowledge);
    case 'ready':
    case 'open':
      return extensionSteps(state, knowledge);
    case 'closed':
      return boxSteps(state, knowledge);
    case 'counting': {
      const steps = (state.lists ?? []).flatMap((list) => [
        ...answerSteps(state, list, knowledge),
        ...listSteps(state, list, knowledge),
      ]);
      // Others wait for a shuffle, so that comes first.
      const awaited = (step: Step): number => Number('list' in step && step.list.turn?.guardian === knowledge.id);
      return steps.toSorted((left, right) => awaited(right) - awaited(left));
    }
    case 'stopped':
    case 'finished':
      return [];
  }
}
