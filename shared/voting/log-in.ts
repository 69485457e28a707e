/** From a start code to an unlocked card, with nothing that the server sent left unchecked. */
import { createClient, type Transport } from '../api/client.ts';
import { VOTER_ROUTES, type CardStatus } from '../api/voter.ts';
import type { UnlockedCard } from '../casting/return-codes/ballot-builder.ts';
import { checkCards } from '../casting/return-codes/ballot-checks.ts';
import type { Backend } from '../crypto/backend.ts';
import { equalBytes, fromBase64Url, fromLittleEndian, toBase64Url } from '../crypto/bytes.ts';
import { power } from '../crypto/group.ts';
import { contentHash } from '../crypto/hash.ts';
import { openKeystore } from '../crypto/keystore.ts';
import type { Random } from '../crypto/random.ts';
import {
  codeElectionOf,
  fingerprintOf,
  type CodeElection,
  type Election,
  type ElectionSetup,
} from '../election/election.ts';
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

export interface CardLogin<Of extends Election = Election> {
  readonly election: Of;
  readonly voter: { readonly card: PublicCard; readonly privateKey: Uint8Array };
  readonly session: string;
  readonly standing: CardStatus;
}

export interface Login extends CardLogin<CodeElection> {
  /** Its exponent is 0 for a card that can vote no more. */
  readonly voter: UnlockedCard;
  /** Each guardian's, checked against the certificate. */
  readonly tables: readonly Uint8Array[];
}

/** What all suites do. `exponent` and `tables` are not checked yet. */
export async function logInWith<Of extends Election>(
  electionOf: (setup: ElectionSetup, backend: Backend) => Of,
  { transport, backend, random, factor, sample }: Connection,
  electionId: string,
  secrets: StartSecrets,
): Promise<CardLogin<Of> & { exponent: Uint8Array; tables: Uint8Array[] }> {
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

/** For a suite with return codes. */
export async function logIn(connection: Connection, electionId: string, secrets: StartSecrets): Promise<Login> {
  const { exponent: encoded, ...login } = await logInWith(codeElectionOf, connection, electionId, secrets);
  const { election, voter, tables, standing } = login;
  const { group } = election.suite;
  const exponent = fromLittleEndian(encoded);
  const spent = encoded.length === 0 && (standing.confirmed || standing.voting === 'closed');
  if (!spent && !equalBytes(power(group, group.generator, exponent), voter.card.key))
    fail('invalid-card', "The keystore's secret does not fit the card.");
  if (tables.map(contentHash).join() !== voter.card.tables.join())
    fail('invalid-card', 'The code tables are not those that the registrar signed.');
  return { ...login, voter: { ...voter, exponent } };
}
