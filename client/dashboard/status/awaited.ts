/** The people and machines that an election waits for, other than its officials. */
import type { Oversight } from '@tabella/shared/api/official';
import type { Waiting } from '@tabella/shared/api/party';
import { isRestoredSubject } from '@tabella/shared/api/recovery';
import { ConsentSubject } from '@tabella/shared/board/entries';
import { GuardianId, MixerId } from '@tabella/shared/election/manifest';

export type WatchedParty = Oversight['parties'][number];

export interface Request {
  /** On one machine, it is an administrator who lets a restored party go on. */
  readonly restored: boolean;
  readonly message: string;
  readonly names: string[];
}

/** What the official cannot settle on this page. */
export function forOperator({ status }: Oversight, { waiting }: WatchedParty): Waiting[] {
  const forOfficial = status.manifest.oneMachine ? ConsentSubject.options.map((what) => `${status.id}/${what}`) : [];
  return waiting.filter(({ subject }) => !forOfficial.includes(subject));
}

/** Each question once, with everyone who has yet to answer it. */
export function requestsOf(oversight: Oversight): Request[] {
  const asked = new Map<string, Request>();
  for (const party of oversight.parties) {
    for (const { subject, message } of forOperator(oversight, party)) {
      const restored = isRestoredSubject({ subject });
      asked.set(message, { restored, message, names: [...(asked.get(message)?.names ?? []), party.name] });
    }
  }
  return [...asked.values()];
}

/** Those that do not answer, if the election cannot go on without some of them. */
export function missedParties({ status, parties }: Oversight): string[] {
  if (status.result || status.phase === 'stopped') return [];
  const needsAll = status.phase === 'ceremony' || status.manifest.authorities.auditors !== undefined;
  const mixers = parties.filter(({ id }) => (needsAll ? MixerId : GuardianId).safeParse(id).success);
  const away = mixers.filter(({ reachable }) => !reachable).map(({ name }) => name);
  return needsAll || mixers.length - away.length < status.manifest.quorum ? away : [];
}

/** The names of those whose operators have yet to accept the election's weak safeguards. */
export function askedAboutSafeguards({ status, parties }: Oversight): string[] {
  const isAsked = ({ subject }: Waiting): boolean => subject.startsWith(`${status.id}/weak-safeguards/`);
  return parties.filter(({ waiting }) => waiting.some(isAsked)).map(({ name }) => name);
}
