/** The people and machines that an election waits for, other than its officials. */
import type { Oversight } from '@tabella/shared/api/official';
import type { Waiting } from '@tabella/shared/api/party';
import { isRestoredSubject } from '@tabella/shared/api/recovery';
import type { ElectionStatus } from '@tabella/shared/api/status';
import { ConsentSubject } from '@tabella/shared/board/entries';
import { GuardianId, guardiansVisit, MixerId, runsOf } from '@tabella/shared/election/manifest';
import { castingTraitsOf } from '@tabella/shared/format/schemes';

export type WatchedParty = Oversight['parties'][number];

export interface Request {
  /** On one machine, it is an administrator who lets a restored party go on. */
  readonly restored: boolean;
  readonly message: string;
  readonly names: string[];
}

/** Guardians who visit are people, who are usually away. They have a list of their own. */
export const servicesOf = ({ status, parties }: Oversight): WatchedParty[] =>
  parties.filter(({ id }) => runsOf(status.manifest, id) !== 'on-visits');

/** What the official cannot settle on this page. */
export function forOperator({ status }: Oversight, { id, waiting }: WatchedParty): Waiting[] {
  const isHere = runsOf(status.manifest, id) === 'with-server';
  const forOfficial = isHere ? ConsentSubject.options.map((what) => `${status.id}/${what}`) : [];
  return waiting.filter(({ subject }) => !forOfficial.includes(subject));
}

/** Each question once, with everyone who has yet to answer it. */
export function requestsOf(oversight: Oversight): Request[] {
  const asked = new Map<string, Request>();
  for (const party of servicesOf(oversight)) {
    for (const { subject, message } of forOperator(oversight, party)) {
      const restored = isRestoredSubject({ subject });
      asked.set(message, { restored, message, names: [...(asked.get(message)?.names ?? []), party.name] });
    }
  }
  return [...asked.values()];
}

/** No link is made until every guardian and the registrar have confirmed the twelve words. */
export const awaitsWords = ({ link, phase, manifest }: ElectionStatus): boolean =>
  phase === 'ready' && link !== null && link.wordsConfirmedBy.length <= manifest.authorities.guardians.length;

/** Those that do not answer, if the election cannot go on without some of them. */
export function missedParties({ status, parties }: Oversight): string[] {
  const { manifest, phase } = status;
  if (status.result || phase === 'stopped') return [];
  const awayAmong = (some: readonly WatchedParty[]): string[] =>
    some.filter(({ reachable }) => !reachable).map(({ name }) => name);
  const { registrarIsWitness } = castingTraitsOf(manifest);
  const signs = !status.registrarClosed || (!manifest.oneMachine && status.lists.some(({ small }) => small));
  const witness = registrarIsWitness && signs ? parties.filter(({ id }) => id === 'registrar') : [];
  const needsAll = phase === 'ceremony' || awaitsWords(status) || manifest.authorities.auditors !== undefined;
  const areIdle = registrarIsWitness && !needsAll && !status.closedAt;
  if (guardiansVisit(manifest) || areIdle) return awayAmong(witness);
  const mixers = parties.filter(({ id }) => (needsAll ? MixerId : GuardianId).safeParse(id).success);
  const away = awayAmong(mixers);
  return [...awayAmong(witness), ...(needsAll || mixers.length - away.length < manifest.quorum ? away : [])];
}

/** The names of those whose operators have yet to accept the election's weak safeguards. */
export function askedAboutSafeguards({ status, parties }: Oversight): string[] {
  const isAsked = ({ subject }: Waiting): boolean => subject.startsWith(`${status.id}/weak-safeguards/`);
  return parties.filter(({ waiting }) => waiting.some(isAsked)).map(({ name }) => name);
}
