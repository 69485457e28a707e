import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '@tabella/shared/crypto/attempt';
import { authorityFingerprint } from '@tabella/shared/crypto/identity';
import { trustSubject } from '@tabella/shared/party/consents';
import { PublicIdentity } from '@tabella/shared/party/self';
import { writeDurably } from './durable-file.ts';

/** In one-machine mode, parties introduce themselves to each other through a folder that they share. */
export function publishIdentity(folder: string, { role, name, keys }: PublicIdentity): void {
  writeDurably(join(folder, `${authorityFingerprint(keys)}.json`), `${JSON.stringify({ role, name, keys })}\n`, 0o644);
}

export function subjectsIn(folder: string): string[] {
  return readdirSync(folder).flatMap((file) => {
    const found = attempt(() => PublicIdentity.parse(JSON.parse(readFileSync(join(folder, file), 'utf8'))));
    return found ? [trustSubject(found.role, found.keys)] : [];
  });
}
