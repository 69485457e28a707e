import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { describeListenError, type Address } from '@tabella/service/listen';
import { range } from '@tabella/shared/lists';

/** Below the ports that systems give to outgoing connections, so that a port stays free while its party restarts. */
const QUIET_PORTS = [20_000, 32_000] as const;
const BLOCK_SIZE = 16;
const MAX_TRIES = 200;
const LOOPBACK = '127.0.0.1';

/** What is left of the blocks that this process has claimed. */
const unused: number[] = [];

/** Throws a refusal that says why, unless this address can be listened on. */
export function checkFree(address: Address): Promise<void> {
  const probe = createServer();
  return new Promise<void>((resolve, reject) =>
    probe.once('error', reject).listen(address, () => probe.close(() => resolve())),
  ).catch((error: unknown) => describeListenError(error, address));
}

/**
 * A port looks free until its party has started, and again while that restarts. So that no other Tabella on this
 * machine picks it then, a process holds the first port of a block for as long as it lives, and hands out the rest.
 */
async function claimBlock(): Promise<number[]> {
  const [lowest, end] = QUIET_PORTS;
  const first = lowest + BLOCK_SIZE * randomInt((end - lowest) / BLOCK_SIZE);
  const address = { host: LOOPBACK, port: first };
  const claim = createServer((socket) => socket.destroy()).unref();
  await once(claim.listen(address), 'listening').catch((error: unknown) => describeListenError(error, address));
  return range(BLOCK_SIZE - 1, first + 1);
}

export async function freePorts(count: number): Promise<number[]> {
  const ports: number[] = [];
  for (let failures = 0; ports.length < count;) {
    try {
      const port = unused.shift();
      if (port === undefined) unused.push(...(await claimBlock()));
      else ports.push(await checkFree({ host: LOOPBACK, port }).then(() => port));
    } catch (error) {
      if (++failures > MAX_TRIES) throw error;
    }
  }
  return ports;
}
