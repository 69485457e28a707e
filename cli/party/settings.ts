/** Settings that come from the environment alone, and checks across options. They run before anything is opened. */
import { isIP } from 'node:net';
import { MAX_GUARDIANS } from '@tabella/shared/election/definition';
import { firstRepeated } from '@tabella/shared/lists';
import { UsageError } from '../output.ts';
import type { ServerOptions } from './options.ts';

const NAMED_NETWORKS = ['loopback', 'linklocal', 'uniquelocal'];
const LOG_LEVELS = ['trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent'];

function isNetwork(text: string): boolean {
  const [, address = '', bits] = /^([^/%]+)(?:\/(\d{1,3}))?$/.exec(text) ?? [];
  const most = { 4: 32, 6: 128 }[isIP(address)];
  return most !== undefined && (bits === undefined || (Number(bits) >= 1 && Number(bits) <= most));
}

/** The proxies whose X-Forwarded-For is believed. */
export function trustedProxies(env = process.env): string[] {
  const networks = (env.TABELLA_TRUST_PROXY ?? '').split(',').flatMap((network) => network.trim() || []);
  const wrong = networks.find((network) => !NAMED_NETWORKS.includes(network) && !isNetwork(network));
  if (wrong === undefined) return networks;
  throw new UsageError(
    `TABELLA_TRUST_PROXY: "${wrong}" is not an address, a network such as 10.0.0.0/8, or one of ${NAMED_NETWORKS.join(', ')}.`,
  );
}

export function checkEnvironment(env = process.env): void {
  trustedProxies(env);
  if (env.TABELLA_THREADS && !/^[1-9]\d{0,2}$/.test(env.TABELLA_THREADS))
    throw new UsageError(`TABELLA_THREADS: "${env.TABELLA_THREADS}" is not a whole number from 1 to 999.`);
  if (env.TABELLA_LOG_LEVEL && !LOG_LEVELS.includes(env.TABELLA_LOG_LEVEL))
    throw new UsageError(`TABELLA_LOG_LEVEL: "${env.TABELLA_LOG_LEVEL}" is not one of ${LOG_LEVELS.join(', ')}.`);
}

export function checkPartyAddresses({ registrar, guardians, auditors = [] }: ServerOptions): void {
  if (guardians.length > MAX_GUARDIANS)
    throw new UsageError(`There are ${guardians.length} guardians, and the limit is ${MAX_GUARDIANS}.`);
  const repeated = firstRepeated([registrar, ...guardians, ...auditors]);
  if (repeated) throw new UsageError(`${repeated} is given for two parties. Each needs an address of its own.`);
}
