import { fail } from '@tabella/shared/refusal';

/** A bare "/", "?" or "#" in a password moves the rest of it into other parts of the URL, which messages do show. */
export function isPostgresUrl(url: string): boolean {
  return /^postgres(ql)?:\/\/[^/?#]*(\/[^@?#]*)?(\?(\w+=[^&#]*&?)*)?$/.test(url);
}

export function refusePostgresUrl(): never {
  return fail(
    'malformed',
    'The database URL must look like postgres://USER:PASSWORD@HOST:PORT/DATABASE, with special characters percent-encoded.',
  );
}
