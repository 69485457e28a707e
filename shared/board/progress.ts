/** How far an election has come, in any suite. */
import { auditorsOf, mixersOf } from '../election/manifest.ts';
import type { ElectionStatus } from './status.ts';

export type Share = [done: number, total: number];

export function ceremonyProgress({ ceremony, manifest, onions }: ElectionStatus): Share {
  const mixers = mixersOf(manifest.authorities).length;
  return onions
    ? [onions.keyed.length, mixers]
    : [ceremony.committed.length + ceremony.shared.length + ceremony.confirmed.length, 3 * mixers];
}

export function countProgress({ lists, manifest, onions }: ElectionStatus): Share {
  const { quorum, authorities } = manifest;
  if (!onions) {
    const done = lists.reduce((sum, list) => sum + list.mixedBy.length + Math.min(list.decryptedBy.length, quorum), 0);
    return [done, 2 * quorum * lists.length];
  }
  const [auditors, mixers] = [auditorsOf(authorities).length, mixersOf(authorities).length];
  const mixed = onions.lists.reduce((sum, list) => sum + list.tripWiresBy.length + list.stages.length, 0);
  // An audit, which ends with the release, goes over every list again.
  const audit = Math.max(1, 2 * onions.lists.length);
  return [mixed + audit * onions.released.length, (auditors + mixers) * onions.lists.length + audit * auditors];
}

/** Whether a list hides its votes so poorly that opening it needs consent. */
export function hasSmallLists({ lists, onions }: ElectionStatus): boolean {
  return [...lists, ...(onions?.lists ?? [])].some(({ small }) => small);
}
