import { readCheckpoint } from '@tabella/shared/board/checkpoint';
import { equalBytes } from '@tabella/shared/crypto/bytes';
import type { Manifest } from '@tabella/shared/election/manifest';
import type { BoardCopy } from '@tabella/shared/party/board-copy';
import { isRefusal } from '@tabella/shared/refusal';

/** How many entries of this copy a quorum of guardians has cosigned. Each may have signed at another size. */
export function cosignedSize(
  manifest: Manifest,
  copy: Pick<BoardCopy, 'size' | 'rootAt'>,
  checkpoints: readonly string[],
): number {
  const sizes = new Map<string, number>();
  for (const text of checkpoints) {
    const checkpoint = readCheckpoint(manifest, text);
    if (isRefusal(checkpoint) || checkpoint.size > copy.size) continue;
    if (!equalBytes(checkpoint.root, copy.rootAt(checkpoint.size))) continue;
    for (const guardian of checkpoint.cosigners)
      sizes.set(guardian, Math.max(checkpoint.size, sizes.get(guardian) ?? 0));
  }
  return [...sizes.values()].sort((left, right) => right - left)[manifest.quorum - 1] ?? 0;
}
