/** What a manifest's own settings leave open. */
import type { Manifest } from '../election/manifest.ts';
import { weaknessesOf, type Weakness } from '../election/safeguards.ts';
import { methodOf } from '../election/suite.ts';
import { remark, remarkIf, type Remark } from './remarks.ts';

function remarkOnWeakness({ kind, value }: Weakness): Remark {
  switch (kind) {
    case 'list-size':
      return remark('low-minimum', { ballots: value });
    case 'guardians':
      return value === 1 ? remark('one-guardian') : remark('low-quorum', { guardians: value });
    case 'trip-wires':
      return remark('few-trip-wires', { tripWires: value });
    case 'trip-wires-per-ballot':
      return remark('fixed-trip-wires');
  }
}

export const remarksOnSafeguards = (manifest: Manifest): Remark[] => weaknessesOf(manifest).map(remarkOnWeakness);

export function remarksOnManifest(manifest: Manifest): Remark[] {
  const { sample, oneMachine, twoOfficials, delivery } = manifest;
  const hasCodes = methodOf(manifest) === 'return-codes';
  return [
    ...remarkIf(sample, 'sample'),
    ...remarkIf(oneMachine, 'one-machine'),
    ...remarksOnSafeguards(manifest),
    ...remarkIf(!twoOfficials, 'one-official'),
    ...remarkIf(delivery === 'email', hasCodes ? 'emailed-codes' : 'emailed-cards'),
    ...remarkIf(delivery === undefined && hasCodes, 'unknown-delivery'),
  ];
}
