import { fail } from '@tabella/shared/refusal';
import { readSecretFile } from './passphrase.ts';

/** From the environment and not from an option, since anyone on a machine can read a process's arguments. */
export function databaseUrl(prefix: 'DATABASE' | 'GUARDIAN_DATABASE' = 'DATABASE'): string | undefined {
  const { [`${prefix}_URL`]: text, [`${prefix}_PASSWORD_FILE`]: passwordFile } = process.env;
  if (!text || !passwordFile) return text || undefined;
  if (!URL.canParse(text)) fail('malformed', `${prefix}_URL is not an address such as postgres://user@host/database.`);
  const url = new URL(text);
  url.password = encodeURIComponent(readSecretFile(passwordFile));
  return url.href;
}
