/** What is remarkable in a board's entries, before any ballot is counted. */
import { lacksConsent } from '../board/consents.ts';
import { restoredTooLate } from '../board/restorations.ts';
import { isUnlocked } from '../board/small-lists.ts';
import { isWithheld, type BoardState, type BoxList, type CardState } from '../board/state.ts';
import { stylesWith } from '../election/definition.ts';
import { SAFE_LIST_SIZE } from '../format/safeguards.ts';
import { tripWiresFor } from '../format/trip-wire-plan.ts';
import { ceremonyOf, hasSealedShares } from '../tally/shuffle/ceremony.ts';
import { isReleased } from '../tally/trip-wires/state.ts';
import { byContest, remark, remarkIf, type Facts, type Remark } from './remarks.ts';

/** A server that is being restarted at the closing time closes a little late. */
const LATE_CLOSE_MS = 10 * 60_000;

/** Revoked for good, and no longer among the eligible, though its voter may have been entitled at the opening. */
export function isLeftOut({ manifest }: BoardState, { revocation }: CardState): boolean {
  if (revocation?.reason !== 'struck-off') return false;
  return manifest.version === 1 || (!manifest.keepStruckOff && revocation.afterOpening);
}

/** The fold refuses both from version 2 on. */
function remarksOnSecrets({ manifest, backend, contributions, onions, ballots, randomness }: BoardState): Remark[] {
  if (onions) return [];
  const ceremony = ceremonyOf(manifest, backend);
  const parties = [...contributions].flatMap(([id, dealt]) => (hasSealedShares(ceremony, dealt) ? [] : [id]));
  const repeated = ballots.size - randomness.size;
  return [
    ...remarkIf(parties.length > 0, 'bad-sealed-shares', { parties }),
    ...remarkIf(repeated > 0, 'shared-randomness', { ballots: repeated }),
  ];
}

function remarksOnRoll(state: BoardState): Remark[] {
  let voters = 0;
  for (const card of state.cards.values()) if (isLeftOut(state, card)) voters++;
  return [
    ...remarkIf(state.closed !== undefined && !state.registrarClosed, 'eligibility-unproven'),
    ...remarkIf(voters > 0, state.manifest.version === 1 ? 'revoked' : 'struck-off', { voters }),
  ];
}

function remarksOnTimes(state: BoardState): Remark[] {
  const { manifest, openedAt, closesAt, closed, restorations } = state;
  const early = openedAt !== undefined && manifest.opensAt !== undefined && openedAt < manifest.opensAt;
  const delay = closed ? Date.parse(closed.at) - Date.parse(closesAt) : 0;
  return [
    ...remarkIf(early, 'opened-early', { at: openedAt, planned: manifest.opensAt }),
    ...remarkIf(closesAt !== manifest.closesAt, 'extended', { at: closesAt, planned: manifest.closesAt }),
    ...remarkIf(delay < 0, 'closed-early', { at: closed?.at, planned: closesAt }),
    ...remarkIf(delay > LATE_CLOSE_MS, 'closed-late', { at: closed?.at, planned: closesAt }),
    ...restorations.map((times) => remark('restored', times)),
    ...remarkIf(closed !== undefined && restoredTooLate({ restorations, closesAt: closed.at }), 'restored-too-late'),
  ];
}

function listsWith({ manifest, lists = [], onions }: BoardState, contest: string): BoxList[] {
  const styles = stylesWith(manifest, contest);
  return [
    ...lists.filter((list) => list.contest === contest),
    ...(onions?.lists ?? []).filter(({ style }) => styles.has(style)),
  ].filter((list) => !isWithheld(list));
}

function consentTo(state: BoardState, list: BoxList): Facts['consent'] {
  if (!list.small) return 'none';
  if (!state.manifest.oneMachine) return 'operators';
  return lacksConsent(state, list) ? 'none' : 'officials';
}

function remarksOnLists(state: BoardState): Remark[] {
  const { manifest, onions } = state;
  const isOpen = ({ number }: BoxList): boolean => (onions ? isReleased(state) : isUnlocked(state, number));
  const bySize = manifest.contests.map(({ id }) => ({
    contest: id,
    lists: listsWith(state, id).sort((one, other) => one.ballots.length - other.ballots.length),
  }));
  const small = bySize.flatMap(({ contest, lists }) => {
    const smallest = lists.find(isOpen);
    if (!smallest || (!smallest.small && smallest.ballots.length >= SAFE_LIST_SIZE)) return [];
    return [{ contest, ballots: smallest.ballots.length, consent: consentTo(state, smallest) }];
  });
  const thin = bySize.flatMap(({ contest, lists }) => {
    const ballots = lists.at(-1)?.ballots.length ?? 0;
    const tripWires = tripWiresFor(manifest, ballots);
    return onions && tripWires < ballots ? [{ contest, ballots, tripWires }] : [];
  });
  return [...byContest('small-list', small), ...byContest('thin-trip-wires', thin)];
}

export function remarksOnBoard(state: BoardState): Remark[] {
  return [...remarksOnSecrets(state), ...remarksOnRoll(state), ...remarksOnTimes(state), ...remarksOnLists(state)];
}
