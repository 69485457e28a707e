/** What a manifest's own settings leave open. */
import type { Manifest } from '../election/manifest.ts';
import { weaknessesOf, type Weakness } from '../format/safeguards.ts';
import { remark, remarkIf, type Remark } from './remarks.ts';

function remarksOnWeakness({ kind, value }: Weakness): Remark[] {
  switch (kind) {
    case 'list-size':
      return [remark('low-minimum', { ballots: value })];
    case 'high-list-size':
      return [remark('high-minimum', { ballots: value })];
    case 'guardians':
      return [value === 1 ? remark('one-guardian') : remark('low-quorum', { guardians: value })];
    case 'trip-wires':
      return [remark('few-trip-wires', { tripWires: value })];
    case 'trip-wires-per-ballot':
      return [remark('fixed-trip-wires')];
    // The board shows whether these were used, and they get their remark then.
    case 'paper-without-card':
    case 'struck-off':
      return [];
  }
}

export const remarksOnSafeguards = (manifest: Manifest): Remark[] => weaknessesOf(manifest).flatMap(remarksOnWeakness);

export function remarksOnManifest(manifest: Manifest): Remark[] {
  const { sample, oneMachine, twoOfficials } = manifest;
  return [
    ...remarkIf(sample, 'sample'),
    ...remarkIf(oneMachine, 'one-machine'),
    ...remarksOnSafeguards(manifest),
    ...remarkIf(manifest.weights?.exactTotals === true, 'exact-totals'),
    ...remarkIf(!twoOfficials, 'one-official'),
  ];
}
