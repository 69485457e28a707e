import type { BoardState, CardBatch } from '@tabella/shared/board/state';
import { masterKeyPurpose } from '@tabella/shared/casting/return-codes/statements';
import { fromBase64Url } from '@tabella/shared/crypto/bytes';
import { unseal } from '@tabella/shared/crypto/sealing';
import { guardianNumber } from '@tabella/shared/election/manifest';
import { at, present } from '@tabella/shared/lists';
import type { BoardFollower } from '@tabella/shared/party/board-follower';
import type { TaskOutput } from '@tabella/shared/protocol/tasks';
import { fail } from '@tabella/shared/refusal';
import type { GuardianSecrets } from '@tabella/shared/tally/shuffle/ceremony';
import { contributionsOf } from '@tabella/shared/tally/shuffle/state';

/** A guardian's secrets in one election. All of them follow from its key file and the board, so none is stored. */
export class CeremonySecrets {
  readonly #follower: BoardFollower;
  readonly #masterKeys = new Map<string, Uint8Array | undefined>();
  #received: Promise<TaskOutput<'receiveShares'>> | undefined;

  constructor(follower: BoardFollower) {
    this.#follower = follower;
  }

  /** Every guardian must have contributed. */
  receive(state: BoardState): Promise<TaskOutput<'receiveShares'>> {
    const { runner, self } = this.#follower.party;
    const { manifest } = state;
    this.#received ??= runner
      .run('receiveShares', {
        manifest,
        contributions: contributionsOf(state),
        number: guardianNumber(this.#follower.idIn(manifest)),
        xwingSecret: self.identity.xwingSecret,
      })
      .catch((error: unknown) => {
        this.#received = undefined;
        throw error;
      });
    return this.#received;
  }

  async fromCeremony(state: BoardState): Promise<GuardianSecrets> {
    const received = await this.receive(state);
    return 'secrets' in received
      ? received.secrets
      : fail('conflict', `The ceremony failed because of ${received.accused}.`);
  }

  /** Undefined if the registrar did not seal one to this guardian. */
  masterKey(state: BoardState, batch: CardBatch): Uint8Array | undefined {
    if (!this.#masterKeys.has(batch.cardList)) {
      const id = this.#follower.idIn(state.manifest);
      const purpose = masterKeyPurpose(present(state.election, 'keys').fingerprint, id, batch.cardList);
      const sealed = fromBase64Url(at(batch.masterKeys, guardianNumber(id) - 1));
      this.#masterKeys.set(batch.cardList, unseal(this.#follower.party.self.identity.xwingSecret, purpose, sealed));
    }
    return this.#masterKeys.get(batch.cardList);
  }
}
