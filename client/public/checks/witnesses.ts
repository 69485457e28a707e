import type { Checkpoint } from '@tabella/shared/board/checkpoint';
import type { Manifest } from '@tabella/shared/election/manifest';

/** Whose cosignatures make a checkpoint binding: every auditor's where there are auditors, and else a quorum's. */
export function witnessesOf(
  { authorities, quorum }: Manifest,
  checkpoint: Checkpoint | undefined,
): { cosigners: readonly string[]; needed: number; auditors: boolean } {
  return authorities.auditors
    ? { cosigners: checkpoint?.auditors ?? [], needed: authorities.auditors.length, auditors: true }
    : { cosigners: checkpoint?.cosigners ?? [], needed: quorum, auditors: false };
}
