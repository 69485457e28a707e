import { equalBytes, fromLittleEndian } from '../../crypto/bytes.ts';
import { power } from '../../crypto/group.ts';
import { contentHash } from '../../crypto/hash.ts';
import type { StartSecrets } from '../../election/typed-codes.ts';
import { fail } from '../../refusal.ts';
import { elGamalElectionOf, type ElGamalElection } from '../../tally/shuffle/election.ts';
import { logInWith, type LoggedInCard, type Connection } from '../../voting/log-in.ts';
import type { UnlockedCard } from './ballot-builder.ts';

export interface Login extends LoggedInCard<ElGamalElection> {
  /** Its exponent is 0 for a card that can vote no more. */
  readonly voter: UnlockedCard;
  /** Each guardian's, checked against the certificate. */
  readonly tables: readonly Uint8Array[];
}

export async function logIn(connection: Connection, electionId: string, secrets: StartSecrets): Promise<Login> {
  const { exponent: encoded, ...login } = await logInWith(elGamalElectionOf, connection, electionId, secrets);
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
