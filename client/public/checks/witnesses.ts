import type { Checkpoint } from '@tabella/shared/board/checkpoint';
import { auditorsOf, type Manifest } from '@tabella/shared/election/manifest';
import { forCasting } from '@tabella/shared/format/schemes';

interface Witnesses {
  readonly cosigners: readonly string[];
  readonly needed: number;
  /** The messages for the step, and for too few cosignatures. */
  readonly title: 'step.cosignatures' | 'step.auditors';
  readonly few: 'cosigners.few' | 'auditors.few' | 'registrar.few';
}

/** Whose cosignatures make a checkpoint binding. */
export function witnessesOf(manifest: Manifest, checkpoint: Checkpoint | undefined): Witnesses {
  const { cosigners = [], auditors = [], registrar } = checkpoint ?? {};
  return forCasting<Witnesses>(manifest, {
    'return-codes': { cosigners, needed: manifest.quorum, title: 'step.cosignatures', few: 'cosigners.few' },
    'cast-or-audit': {
      cosigners: auditors,
      needed: auditorsOf(manifest.authorities).length,
      title: 'step.auditors',
      few: 'auditors.few',
    },
    link: { cosigners: registrar ? ['registrar'] : [], needed: 1, title: 'step.cosignatures', few: 'registrar.few' },
  });
}
