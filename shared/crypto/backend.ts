import type { SignatureCheck } from './ed25519.ts';
import { verifyEd25519Batch } from './ed25519-batch.ts';
import type { Group, GroupName } from './group.ts';
import type { Kem } from './kem.ts';
import { portableKem } from './kems.ts';
import { portableMlDsa, type MlDsa } from './ml-dsa.ts';
import { modp2048, modp3072 } from './modp.ts';
import type { Random } from './random.ts';
import { ristretto255 } from './ristretto255.ts';

/** The heavy arithmetic. All back ends give the same bytes and accept the same input; they differ only in speed. */
export interface Backend {
  readonly name: 'portable' | 'native';
  group(name: GroupName): Group;
  /** One verdict for each check, by the rule of `verifyEd25519`. */
  verifyEd25519(checks: readonly SignatureCheck[], random: Random): boolean[];
  /** Throws unless the name is a `KemName`. */
  kem(name: string): Kem;
  readonly mlDsa: MlDsa;
}

const GROUPS: Record<GroupName, Group> = { ristretto255, 'modp-2048': modp2048, 'modp-3072': modp3072 };

export const portableBackend: Backend = {
  name: 'portable',
  group: (name) => GROUPS[name],
  verifyEd25519: verifyEd25519Batch,
  kem: portableKem,
  mlDsa: portableMlDsa,
};
