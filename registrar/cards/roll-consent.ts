import type { Waiting } from '@tabella/shared/api/party';
import { describeExactTotals } from '@tabella/shared/board/rare-weights';
import type { BoardState } from '@tabella/shared/board/state';
import { hashHex } from '@tabella/shared/crypto/hash';
import { auditorsOf, mixersOf, type Manifest } from '@tabella/shared/election/manifest';
import type { Consents } from '@tabella/shared/party/consents';
import { mailsSecrets, policyOf } from '../register/card-policy.ts';
import type { Change } from '../register/changes.ts';
import { namingsIn } from '../register/proxy-rules.ts';
import { describeWeights } from './certified-terms.ts';

const voters = ({ length }: { length: number }): string => `${length} ${length === 1 ? 'voter' : 'voters'}`;

/** For all names together, since a question has at most 2,000 characters. */
const ROOM_FOR_NAMES = 1000;

/** Only where it needs no consent of its own. */
function deliveryOf(manifest: Manifest): string {
  if (manifest.delivery === 'sign-on') return 'They get their cards by signing on. ';
  const mails = policyOf(manifest).mailsUnasked && mailsSecrets(manifest);
  return mails ? 'Those with an email address get their link there. ' : '';
}

function proxiesOf({ proxies }: Manifest): string {
  if (!proxies) return '';
  return `A proxy may vote for up to ${voters({ length: proxies.cap })}. You are not asked when members themselves name one or take one back. `;
}

/** What the election's promises rest on. */
function safeguardsOf({ authorities, quorum, minimumListSize, tripWires, weights }: Manifest): string {
  const room = Math.min(60, Math.floor(ROOM_FOR_NAMES / mixersOf(authorities).length) - 2);
  const names = (parties: readonly { name: string }[]): string =>
    parties.map(({ name }) => name.slice(0, room)).join(', ');
  return (
    `The election has a quorum of ${quorum} of ${authorities.guardians.length} guardians, and decrypts lists of ` +
    `${minimumListSize} or more ballots without asking. Its guardians: ${names(authorities.guardians)}.` +
    describeExactTotals({ weights })
      .map((sentence) => ` ${sentence}`)
      .join('') +
    (tripWires ? ` Its auditors: ${names(auditorsOf(authorities))}. Trip wires from each: ${tripWires}.` : '')
  );
}

/**
 * It is stored in the clear and shown to officials, so it names no voter. It covers the manifest, or a server could
 * get cards for an election whose only guardian or auditor is its accomplice.
 */
export function consentTo(
  { manifest, manifestHash }: BoardState,
  {
    id,
    hash,
    add,
    replace,
    revoke,
    addresses = [],
    birthDates = [],
    paper,
    reinstate,
    distinct = [],
    proxies = [],
  }: Change,
): Waiting {
  const [named, ended] = [namingsIn({ add, proxies }), proxies.filter(({ proxy }) => proxy === null)];
  const effects = [
    add.length > 0 && `issues a card to ${voters(add)}`,
    replace.length > 0 && `replaces the card of ${voters(replace)}`,
    reinstate && 'reinstates those of them who were struck off',
    distinct.length > 0 && `takes ${voters(distinct)} who may be on the roll already`,
    birthDates.length > 0 && `changes the date of birth of ${voters(birthDates)}`,
    addresses.length > 0 && `changes the email address of ${voters(addresses)}`,
    named.length > 0 && `gives the card of ${voters(named)} to a proxy`,
    ended.length > 0 && `ends the proxy of ${voters(ended)}`,
    revoke.length > 0 && (paper ? `marks ${voters(revoke)} as voting on paper` : `strikes off ${voters(revoke)}`),
  ].filter(Boolean);
  return {
    subject: `roll/${manifest.id}/${id}/${hashHex('private', 'roll-consent', manifestHash, hash)}`,
    message:
      (manifest.sample ? 'This is a sample election, whose cards anyone may take. Decline a real roll for it. ' : '') +
      `Accept the change "${id}" to the roll of "${manifest.id}"? It ${effects.join(' and ') || 'does nothing'}. ` +
      describeWeights(manifest, add) +
      (add.length + replace.length > 0 ? deliveryOf(manifest) : '') +
      (add.length > 0 ? proxiesOf(manifest) : '') +
      `"tabella registrar roll ${manifest.id} --change ${id}" lists them. ${safeguardsOf(manifest)}`,
  };
}

export const declineSubject = (electionId: string, changeId: string): string => `declined/${electionId}/${changeId}`;

/** A declined change is never worked on, and its voters can be added by another. */
export function isDeclined(consents: Consents, electionId: string, change: Change): boolean {
  return change.outcomes.size === 0 && consents.has(declineSubject(electionId, change.id));
}
