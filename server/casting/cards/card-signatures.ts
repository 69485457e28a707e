import { publicCardOf, type CardState } from '@tabella/shared/board/state';
import { fromBase64Url } from '@tabella/shared/crypto/bytes';
import type { SignatureCheck } from '@tabella/shared/crypto/ed25519';
import { readCardCertificate } from '@tabella/shared/election/public-card';
import type { Runner } from '@tabella/shared/protocol/tasks';
import { batched } from '@tabella/shared/queues';
import { accepted } from '@tabella/shared/refusal';
import { referenceTo } from '@tabella/shared/tasks/environment';
import type { Board } from '../../board/board.ts';

export type SignatureByCard = (card: CardState, message: Uint8Array, signature: string) => Promise<boolean>;

/** Checks that a message is signed with a card's voter key. Checks that come at the same time share one task. */
export function cardSignatures(board: Board, runner: Runner): SignatureByCard {
  const check = batched({ size: 256, atOnce: 1 }, (checks: SignatureCheck[]) =>
    runner.run('checkVoterSignatures', { election: referenceTo(board.election), checks }),
  );
  return (card, message, signature) => {
    const { voterKey } = accepted(readCardCertificate(board.election, publicCardOf(card)));
    return check({ publicKey: voterKey, message, signature: fromBase64Url(signature) });
  };
}
