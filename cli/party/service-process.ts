/** What every long-running process has in common. */
import type { ServiceSettings } from '@tabella/service/own-folder';
import { reportError } from '../output.ts';
import type { RunOptions } from './options.ts';
import { readPassphrase } from './passphrase.ts';
import { checkEnvironment } from './settings.ts';

/** Whatever is acknowledged is on disk already, so a close that hangs can be cut short. */
const CLOSE_WITHIN_MS = 7500;

const abandonStart = (): never => process.exit(1);

/** Starting is safe to cut short. An orphan that carried on would hold its folder against the next start. */
function endWithParentWhileStarting(): void {
  if (!process.send) return;
  if (!process.connected) abandonStart();
  process.once('disconnect', abandonStart);
  // The listener alone must not keep alive a process that failed to start.
  process.channel?.unref();
}

export async function serviceSettings(options: RunOptions): Promise<ServiceSettings> {
  checkEnvironment();
  endWithParentWhileStarting();
  const { data: folder, host, port, oneMachine, name } = options;
  return {
    folder,
    host,
    port,
    passphrase: await readPassphrase(options),
    oneMachine: oneMachine ? { trustFolder: oneMachine, name } : undefined,
  };
}

/** Closes on a signal, or when the process that started this one ends, however that ends. */
export function runUntilStopped(running: { close(): Promise<void> }): void {
  let stopping = false;
  const stop = (): void => {
    if (stopping) return;
    stopping = true;
    setTimeout(() => process.exit(), CLOSE_WITHIN_MS);
    running
      .close()
      .catch(reportError)
      .finally(() => process.exit());
  };
  process.off('disconnect', abandonStart);
  for (const event of ['SIGINT', 'SIGTERM', 'SIGHUP', 'disconnect']) process.on(event, stop);
  if (!process.send) return;
  if (process.connected) process.send('ready', (error: Error | null) => error && stop());
  else stop();
}
