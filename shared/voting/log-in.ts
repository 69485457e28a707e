/** From a start code to an unlocked card, with nothing that the server sent left unchecked. */
import { createClient, type Transport } from '../api/client.ts';
import { VOTER_ROUTES, type CardStatus } from '../api/voter.ts';
import type { Backend } from '../crypto/backend.ts';
import { equalBytes, fromBase64Url, toBase64Url } from '../crypto/bytes.ts';
import { openKeystore } from '../crypto/keystore.ts';
import type { Random } from '../crypto/random.ts';
import { checkCards } from '../election/card-checks.ts';
import { fingerprintOf, type Election, type ElectionSetup } from '../election/election.ts';
import { decodeCard, type PublicCard } from '../election/public-card.ts';
import { loginMessage } from '../election/statements.ts';
import type { StartSecrets } from '../election/typed-codes.ts';
import { accepted, fail } from '../refusal.ts';

export interface Connection {
  readonly transport: Transport;
  readonly backend: Backend;
  readonly random: Random;
  /** The `factorProof`, where the election asks for a second factor. */
  readonly factor?: string | undefined;
  /** What `testSource` gave for the device's own generator. */
  readonly sample?: string | undefined;
}

export interface LoggedInCard<Of extends Election = Election> {
  readonly election: Of;
  readonly voter: { readonly card: PublicCard; readonly privateKey: Uint8Array };
  readonly session: string;
  readonly standing: CardStatus;
}

/** What all suites do. `exponent` and `tables` are not checked yet. */
export async function logInWith<Of extends Election>(
  electionOf: (setup: ElectionSetup, backend: Backend) => Of,
  { transport, backend, random, factor, sample }: Connection,
  electionId: string,
  secrets: StartSecrets,
): Promise<LoggedInCard<Of> & { exponent: Uint8Array; tables: Uint8Array[] }> {
  const call = createClient(transport);
  const params = { election: electionId };
  const offered = await call(VOTER_ROUTES.logIn, params, { token: toBase64Url(secrets.loginToken), factor });

  // The keystore's MAC is under the start code, so its fingerprint is the registrar's word and not the server's.
  const keystore = accepted(openKeystore(fromBase64Url(offered.keystore), secrets.keystorePassword));
  if (fingerprintOf(offered.setup) !== keystore.fingerprint)
    fail('invalid-card', 'The server sent another election than the card is for.');
  const election = electionOf(offered.setup, backend);

  const card = decodeCard(fromBase64Url(offered.card));
  if (!card || !equalBytes(card.certificate, keystore.certificate))
    fail('invalid-card', 'The server sent another card than the keystore holds.');
  const [fault] = checkCards(election, [card], random);
  if (fault) fail('invalid-card', fault.message);

  const { privateKey, exponent } = keystore;
  const message = loginMessage(election.fingerprint, card.id, offered.challenge);
  const signature = toBase64Url(election.suite.voterKeys.sign(privateKey, message, random));
  const proof = { card: card.id, challenge: offered.challenge, signature, sample };
  const { session, standing, tables: encoded } = await call(VOTER_ROUTES.startSession, params, proof);
  const tables = encoded.map((table) => fromBase64Url(table));
  return { election, voter: { card, privateKey }, session, standing, exponent, tables };
}
