import { randomInt } from 'node:crypto';
import { createServer } from 'node:net';
import { describeListenError, type Address } from '@tabella/service/listen';

/** Below the ports that systems give to outgoing connections, so that a port stays free while its party restarts. */
const QUIET_PORTS = [20_000, 32_000] as const;
const MOST_TRIES = 200;

/** Throws a refusal that says why, unless this address can be listened on. */
export function checkFree(address: Address): Promise<void> {
  const probe = createServer();
  return new Promise<void>((resolve, reject) =>
    probe.once('error', reject).listen(address, () => probe.close(() => resolve())),
  ).catch((error: unknown) => describeListenError(error, address));
}

export async function freePorts(count: number): Promise<number[]> {
  const ports = new Set<number>();
  for (let tries = 1; ports.size < count; tries++) {
    const port = randomInt(...QUIET_PORTS);
    try {
      await checkFree({ host: '127.0.0.1', port });
      ports.add(port);
    } catch (error) {
      if (tries > MOST_TRIES) throw error;
    }
  }
  return [...ports];
}
