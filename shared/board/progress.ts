/** How far an election has come, in any suite. */
import { auditorsOf, mixersOf } from '../election/manifest.ts';
import type { Consent } from './entries.ts';
import type { ElectionStatus } from './status.ts';

export type Share = [done: number, total: number];

export function ceremonyProgress({ ceremony, manifest, onions }: ElectionStatus): Share {
  const mixers = mixersOf(manifest.authorities).length;
  return onions
    ? [onions.keyed.length, mixers]
    : [ceremony.committed.length + ceremony.shared.length + ceremony.confirmed.length, 3 * mixers];
}

export function countProgress({ manifest, onions, ...status }: ElectionStatus): Share {
  const { quorum, authorities } = manifest;
  if (!onions) {
    const lists = status.lists.filter(({ decision }) => decision !== 'withheld');
    const done = lists.reduce((sum, list) => sum + list.mixedBy.length + Math.min(list.decryptedBy.length, quorum), 0);
    return [done, 2 * quorum * lists.length];
  }
  const [auditors, mixers] = [auditorsOf(authorities).length, mixersOf(authorities).length];
  const lists = onions.lists.filter(({ decision }) => decision !== 'withheld');
  const mixed = lists.reduce((sum, list) => sum + list.tripWiresBy.length + list.stages.length, 0);
  // An audit, which ends with the release, goes over every list again.
  const audit = Math.max(1, 2 * lists.length);
  return [mixed + audit * onions.released.length, (auditors + mixers) * lists.length + audit * auditors];
}

/** The numbers of the small lists about which the board has settled nothing. */
export function undecidedLists({ lists, onions, consents, result }: ElectionStatus): number[] {
  if (result || consents.includes('small-lists')) return [];
  return (onions?.lists ?? lists).flatMap(({ small, decision }, number) => (small && !decision ? [number] : []));
}

/** What officials would put on the board to open all of them. */
export function consentsToOpen(status: ElectionStatus): Consent[] {
  const lists = undecidedLists(status);
  if (status.manifest.version === 1) return lists.length > 0 ? [{ subject: 'small-lists' }] : [];
  return lists.map((list) => ({ subject: 'small-list', list }));
}
