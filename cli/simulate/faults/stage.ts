/**
 * What a fault works with. Every service runs its ordinary code: a corrupt party is a wrapper around one, which holds
 * that party's key file and sees its messages.
 */
import type { HttpRequest } from '@tabella/shared/api/client';
import { API_PREFIX, type Route } from '@tabella/shared/api/route';
import { utf8 } from '@tabella/shared/crypto/bytes';
import type { Definition } from '@tabella/shared/election/definition';
import type { Runner } from '@tabella/shared/protocol/tasks';
import type { LocalInstallation } from '../../local/installation.ts';
import type { InvitedGuardians } from '../invited-guardians.ts';
import type { HttpAnswer, Link, Network, Wrapper } from '../network.ts';
import type { SimulatedOfficial } from '../official.ts';
import type { Scenario, Vote } from '../run-election.ts';
import type { Laptop } from '../visiting-guardian.ts';

export interface FaultSite {
  /** Its parties reach each other through `network`. */
  readonly installation: LocalInstallation;
  readonly network: Network;
}

export interface FaultSetup extends FaultSite {
  readonly office: SimulatedOfficial;
  /** If they are away during the vote. Their laptops too reach the server through `network`. */
  readonly guardians?: InvitedGuardians | undefined;
}

/** Before there is an election. */
export interface EarlySetup extends FaultSite {
  readonly scenario: Scenario;
  readonly runner: Runner;
  /** The real guardians'. */
  readonly laptops: readonly Laptop[];
  /** The folder for the record that the server publishes. */
  readonly record: string;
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

interface FaultNeeds {
  leastVoters?(definition: Definition): number;
  /** Someone votes again. */
  readonly votesAgain?: true;
  /** It needs weights, and a contest that is summed. */
  readonly needsSums?: true;
  /** If it needs the guardians to be away during the vote, or to run as services. */
  readonly guardians?: 'away' | 'services';
}

export interface FaultAfterCeremony extends FaultNeeds {
  /** Called once the key ceremony is over. */
  begin(stage: FaultSetup): Promise<Plot>;
}

export interface FaultBeforeCeremony extends FaultNeeds {
  instead(stage: EarlySetup): Promise<Halt>;
}

export type SimulatedFault = FaultAfterCeremony | FaultBeforeCeremony;

export const oneVoter = (): number => 1;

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
