/**
 * What a fault works with. Every service runs its ordinary code: a corrupt party is a wrapper around one, which holds
 * that party's key file and sees its messages.
 */
import type { HttpRequest } from '@tabella/shared/api/client';
import { API_PREFIX, type Route } from '@tabella/shared/api/route';
import { utf8 } from '@tabella/shared/crypto/bytes';
import type { LocalInstallation } from '../../local/installation.ts';
import type { HttpAnswer, Link, Network, Wrapper } from '../network.ts';
import type { SimulatedOfficial } from '../official.ts';
import type { Vote } from '../run-election.ts';

export interface FaultSetup {
  /** Its parties reach each other through `network`. */
  readonly installation: LocalInstallation;
  readonly network: Network;
  readonly office: SimulatedOfficial;
}

/** What honest parties said as they would not go along. */
export interface VoterAlarm {
  readonly party: string;
  readonly message: string;
}

/** How an election ends whose server went its own way. */
export interface Halt {
  readonly objections: readonly VoterAlarm[];
  /** What honest people hold from before, by file name: receipts and checkpoints. */
  readonly evidence: Readonly<Record<string, string>>;
}

/** A fault's part in what follows the ceremony. */
export interface Plot {
  /** In place of each voter's honest vote. */
  readonly vote?: (honest: Vote) => Vote;
  /** In place of the honest close and count. It writes the record that the server publishes into this folder. */
  readonly close?: (record: string) => Promise<Halt>;
  /** Filled as the election goes on. */
  readonly objections?: readonly VoterAlarm[];
}

export interface SimulatedFault {
  /** The suites in which it can happen, if not all. */
  readonly suites?: readonly string[];
  readonly leastVoters?: number;
  /** Called once the key ceremony is over. */
  begin(stage: FaultSetup): Promise<Plot>;
}

export const RETURN_CODE_SUITES = ['ristretto255', 'modp-2048', 'modp-3072'];

export function isCallOf(route: Route, { method, path }: HttpRequest): boolean {
  const pattern = new RegExp(`^${API_PREFIX}${route.path.replace(/:\w+/g, '[^/]+')}(\\?|$)`);
  return method === route.method && pattern.test(path);
}

/** Wraps this election's messages on the links that match. An end that is not named matches every party. */
export function wrapLinks({ network, office }: FaultSetup, ends: Partial<Link>, wrapper: Wrapper): void {
  network.wrap((request, forward, link) => {
    const matches = (ends.from ?? link.from) === link.from && (ends.to ?? link.to) === link.to;
    return matches && request.path.includes(`/elections/${office.id}/`)
      ? wrapper(request, forward, link)
      : forward(request);
  });
}

export const textOf = ({ body }: { body?: Uint8Array | undefined }): string => new TextDecoder().decode(body);
export const jsonAnswer = (value: unknown, status = 200): HttpAnswer => ({ status, body: utf8(JSON.stringify(value)) });
