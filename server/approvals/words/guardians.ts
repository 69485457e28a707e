/** Who holds the keys. One official chooses them, so a second sees them before any vote depends on them. */
import type { BoardState } from '@tabella/shared/board/state';
import { fingerprintWords } from '@tabella/shared/election/fingerprint-words';
import { guardiansVisit } from '@tabella/shared/election/manifest';
import { fail } from '@tabella/shared/refusal';
import { Invitations, invitationOf } from '../../parties/invitations.ts';
import type { Lookups } from '../lookups.ts';
import { stateOf, type InElection, type Lines } from './lines.ts';

export async function keyHolders({ manifest }: BoardState, { db }: Lookups): Promise<Lines> {
  const { quorum, authorities, oneMachine } = manifest;
  if (!guardiansVisit(manifest))
    return [oneMachine && 'The keys stay on the server, so whoever controls it can read every vote.'];
  const invitations = await new Invitations(db, manifest.id).list();
  return [
    `Any ${quorum} of these ${authorities.guardians.length} guardians can count, and together could read every vote.`,
    ...authorities.guardians.map((guardian) => {
      const invitation = invitationOf(guardian, invitations);
      if (!invitation) return `Guardian: ${guardian.name}, whose invitation was lost in a restore.`;
      const { email, invited_by: inviter, link_copied_by: copiers } = invitation;
      const copied = copiers.length > 0 ? ` ${copiers.join(' and ')} copied the link, and could have used it.` : '';
      return `Guardian: ${guardian.name} (${email}), invited by ${inviter}.${copied}`;
    }),
  ];
}

export async function twelveWords(state: BoardState, lookups: Lookups): Promise<Lines> {
  const { fingerprint } = state.election ?? fail('out-of-turn', 'Wait until the guardians have made the keys.');
  return [
    'Confirm the twelve words',
    fingerprintWords(fingerprint).join(' '),
    'Approve only if you have heard each guardian read out these words from their own page.',
    ...(await keyHolders(state, lookups)),
  ];
}

export const proof = (): Lines => [
  'Ask the guardians to open their key files again',
  'Voting then does not open, even at its set time, until enough of them have.',
];

/** Without an opening time it can delay nothing: opening takes two officials anyway. */
export async function opensByHand(call: InElection, lookups: Lookups): Promise<boolean> {
  return !(await lookups.elections.find(call.params.election)) || !(await stateOf(call, lookups)).manifest.opensAt;
}
