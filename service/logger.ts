import { destination, pino, type Logger } from 'pino';

export type { Logger };

/** A log on a full disk must not end the service. Its lines wait until there is room, up to this many bytes. */
const MAX_WAITING_BYTES = 1_000_000;
const carryOn = (): void => undefined;

/** JSON lines on standard error. Of an error only its stack is kept: its other properties can hold a query's values. */
export function createLogger(party: string): Logger {
  const serializers = { error: (error: unknown) => (error instanceof Error ? error.stack : String(error)) };
  // Libraries print there too.
  process.stderr.off('error', carryOn).on('error', carryOn);
  return pino(
    { level: process.env.TABELLA_LOG_LEVEL || 'info', base: { party }, serializers },
    destination({ fd: 2, sync: true, maxLength: MAX_WAITING_BYTES }).on('error', carryOn),
  );
}
