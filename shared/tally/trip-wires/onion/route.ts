import type { Kem } from '../../../crypto/kem.ts';
import { repetitionOf } from './repetition.ts';

const TAG_LENGTH = 16;

/** The way of one list through the mix net, as plain data. */
export interface OnionRoute {
  readonly kem: string;
  readonly fingerprint: string;
  readonly style: string;
  /** Null unless each reporting unit is mixed on its own. */
  readonly unit: string | null;
  readonly plaintextLength: number;
  /** In the order of mixing, which is from the outside in: the auditors' explicit keys, then the guardians' keys. */
  readonly stageKeys: readonly Uint8Array[];
  /** One from each auditor. */
  readonly repetitionKeys: readonly Uint8Array[];
}

/** What names a list in a hash. No unit has the empty id. */
export function listOf({ fingerprint, style, unit }: OnionRoute): string[] {
  return [fingerprint, style, unit ?? ''];
}

/** The bytes of one onion after `peeled` stages. */
export function onionLength(kem: Kem, route: OnionRoute, peeled = 0): number {
  const core = repetitionOf(kem).ciphertextLength(route.repetitionKeys.length) + route.plaintextLength + TAG_LENGTH;
  return core + (route.stageKeys.length - peeled) * (kem.ciphertextLength + TAG_LENGTH);
}
