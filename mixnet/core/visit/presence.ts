/** What a guardian says to the server apart from the board: it enrols, and then says every moment that it is here. */
import { createClient, withHeaders, type Client } from '@tabella/shared/api/client';
import { GUARDIAN_VISIT_ROUTES, type Visit, type VisitAnswer } from '@tabella/shared/api/guardians';
import { authorityFingerprint, type Identity } from '@tabella/shared/crypto/identity';
import { signedHeaders } from '@tabella/shared/party/signed-requests';
import { messageOf } from '@tabella/shared/refusal';
import type { VisitEnvironment } from './environment.ts';
import { isRefused } from './invitation.ts';
import type { GuardianKey } from './key-file.ts';

/** Why the guardian is not in touch with the server. The visit keeps trying. */
export type Trouble =
  | { readonly kind: 'unreachable' | 'used-invitation' | 'unknown-key' }
  | { readonly kind: 'wrong-clock'; readonly aheadMs: number }
  | { readonly kind: 'refused'; readonly message: string };

/** Well within the five minutes that the server allows a signed request. */
const MAX_CLOCK_ERROR_MS = 240_000;

export class Presence {
  readonly #key: GuardianKey;
  readonly #identity: Identity;
  readonly #environment: VisitEnvironment;
  readonly #server: Client;
  #introduced = false;
  #fileOpened = true;

  constructor(key: GuardianKey, identity: Identity, environment: VisitEnvironment) {
    this.#key = key;
    this.#identity = identity;
    this.#environment = environment;
    this.#server = createClient(
      withHeaders(environment.connect(key.server.url), (request) =>
        signedHeaders(environment.clock, identity, key.server.keys, request),
      ),
    );
  }

  async announce(visit: Omit<Visit, 'fileOpened'>): Promise<VisitAnswer | Trouble> {
    try {
      const trouble = this.#introduced ? undefined : await this.#introduce();
      if (trouble) return trouble;
      const { election } = this.#key;
      const body = { ...visit, fileOpened: this.#fileOpened };
      const answer = await this.#server(GUARDIAN_VISIT_ROUTES.visit, { election }, body);
      [this.#introduced, this.#fileOpened] = [true, false];
      return answer;
    } catch (error) {
      if (isRefused(error, 'unavailable')) return { kind: 'unreachable' };
      // The clock may have been changed, or the server restored.
      if (this.#introduced) {
        this.#introduced = false;
        return this.announce(visit);
      }
      if (isRefused(error, 'not-found', 'unauthenticated', 'forbidden')) return { kind: 'unknown-key' };
      return { kind: 'refused', message: messageOf(error) };
    }
  }

  async #introduce(): Promise<Trouble | undefined> {
    const { election, token } = this.#key;
    const { keys } = this.#identity;
    const invitation = await this.#server(GUARDIAN_VISIT_ROUTES.invitation, { election }, { token }).catch(
      (error: unknown) => {
        // A restored server may have lost the invitation, and still know the key from the manifest.
        if (!isRefused(error, 'not-found')) throw error;
      },
    );
    if (!invitation) return undefined;
    if (invitation.keys && authorityFingerprint(invitation.keys) !== authorityFingerprint(keys))
      return { kind: 'used-invitation' };
    // The server's time is never adopted: the guardian judges by its own clock whether voting closed early.
    const aheadMs = this.#environment.clock.now() - invitation.now;
    if (Math.abs(aheadMs) > MAX_CLOCK_ERROR_MS) return { kind: 'wrong-clock', aheadMs };
    if (!invitation.keys) await this.#server(GUARDIAN_VISIT_ROUTES.enrol, { election }, { token, keys });
    return undefined;
  }
}
