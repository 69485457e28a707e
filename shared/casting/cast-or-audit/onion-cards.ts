/** A card for casting an onion: a start code and a signing key, and no other code. */
import { toHex } from '../../crypto/bytes.ts';
import type { Ed25519Signer } from '../../crypto/ed25519.ts';
import type { Random } from '../../crypto/random.ts';
import { certifyCard, type IssuedCard } from '../../election/card-issuing.ts';
import type { Election } from '../../election/election.ts';
import { drawCode } from '../../election/typed-codes.ts';

const NONE = new Uint8Array();

/** Draws one card of the style for each of the units given. */
export function issueOnionCards(
  election: Election,
  registrar: Ed25519Signer,
  style: string,
  units: readonly string[],
  random: Random,
): IssuedCard[] {
  return units.map((unit) => {
    const [id, startCode] = [toHex(random(16)), drawCode('start', random)];
    const printed = { id, style, unit, startCode, returnCodes: [], confirmationCode: '', finalisationCode: '' };
    const codeParts = { key: NONE, exponent: NONE, confirmationKey: NONE, tables: [] };
    return certifyCard(election, registrar, printed, codeParts, random);
  });
}
