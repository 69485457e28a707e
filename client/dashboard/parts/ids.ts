/** The page chooses an id before it sends a request, so that sending it twice makes one thing. */
import { toHex } from '@tabella/shared/crypto/bytes';
import { systemRandom } from '@tabella/shared/crypto/random';
import { wordsOf } from '@tabella/shared/drafts/draft';

export const newNonce = (): string => toHex(systemRandom(3));
export const newRevision = (): string => toHex(systemRandom(8));

/** Short, since voters may have to type it. */
export function idFrom(title: string, nonce: string): string {
  const stem = wordsOf(title).slice(0, 2).join('-').slice(0, 24).replace(/-$/, '');
  return `${stem || 'election'}-${nonce}`;
}
