import { join } from 'node:path';
import { createClient, withHeaders, type Client } from '@tabella/shared/api/client';
import { systemClock } from '@tabella/shared/clock';
import type { Identity } from '@tabella/shared/crypto/identity';
import type { Role } from '@tabella/shared/party/self';
import { signedHeaders } from '@tabella/shared/party/signed-requests';
import { httpTransport } from '@tabella/service/http-transport';
import { openKeyFile, readPublicIdentity } from '@tabella/service/key-file';
import type { LocalInstallation } from '../../local/installation.ts';
import { readPassphrase } from '../../party/passphrase.ts';

export interface Impostor {
  readonly id: string;
  readonly identity: Identity;
  /** Signs its requests as the party does, and goes past every wrapper. */
  clientOf(recipient: string): Client;
}

const roleOf = (id: string): Role => id.replace(/-\d+$/, '') as Role;

/** Opens the key file of one of a simulation's own parties, to play that party gone bad. */
export async function playParty(installation: LocalInstallation, id: string): Promise<Impostor> {
  const data = join(installation.folder, id);
  const { identity } = await openKeyFile(data, roleOf(id), await readPassphrase({ data }));
  const clientOf = (recipient: string): Client => {
    const { keys } = readPublicIdentity(join(installation.folder, recipient), roleOf(recipient));
    return createClient(
      withHeaders(httpTransport(installation.urlOf(recipient)), (request) =>
        signedHeaders(systemClock, identity, keys, request),
      ),
    );
  };
  return { id, identity, clientOf };
}
