import type { ComponentType, ReactNode } from 'react';
import type { ElectionStatus } from '@tabella/shared/api/status';
import { sum } from '@tabella/shared/count/exact';
import { authorityOf, guardiansVisit } from '@tabella/shared/election/manifest';
import { castingTraitsOf, tallyOf, type ByTally } from '@tabella/shared/format/schemes';
import { onionStatusIn, undecidedLists, type Share } from '@tabella/shared/protocol/progress';
import { useWording } from '../texts/results.ts';
import { OnionCountProgress, OnionSetUp } from './onion-progress.tsx';
import { PartySteps, type PartyStep } from './party-steps.tsx';
import { PooledAndWithheld } from './small-lists.tsx';

const ROUNDS = ['committed', 'shared', 'confirmed'] as const;

/** The keys are made and, by link, every guardian and the registrar have confirmed their words. */
export function isSetUp({ keys, link, manifest }: ElectionStatus): boolean {
  return keys !== null && (!link || link.wordsConfirmedBy.length > manifest.authorities.guardians.length);
}

/** Which guardian has done which round of the key ceremony. */
function KeyCeremony({ status }: { status: ElectionStatus }): ReactNode {
  const wording = useWording();
  const { t } = wording;
  const { ceremony, manifest, link } = status;
  const guardians = manifest.authorities.guardians.length;
  const rounds = [
    ...ROUNDS.map((name) => ({ name, doneBy: ceremony[name], needed: guardians })),
    ...(link ? [{ name: 'words' as const, doneBy: link.wordsConfirmedBy, needed: guardians + 1 }] : []),
  ];
  const current = rounds.find(({ doneBy, needed }) => doneBy.length < needed)?.name;
  const { complaint } = ceremony;
  const nameOf = (id: string): string => authorityOf(manifest, id)?.name ?? id;
  const summary = complaint
    ? t('ceremony.stopped', {
        author: nameOf(complaint.author),
        accused: nameOf(complaint.accused),
        reason: complaint.reason,
      })
    : t(current === 'words' ? 'ceremony.comparing' : current ? 'ceremony.running' : 'ceremony.done');
  const stepsOf = (guardian: string): PartyStep[] =>
    rounds.map(({ name, doneBy }) => ({
      title: t(`ceremony.${name}`),
      state: doneBy.includes(guardian) ? 'done' : name === current && !complaint ? 'working' : 'waiting',
    }));
  const [done, total] = [sum(rounds.map(({ doneBy }) => doneBy.length)), sum(rounds.map(({ needed }) => needed))];
  return <PartySteps {...{ status, wording, summary, stepsOf, done, total }} />;
}

/** Which guardian has signed the box, and mixed and decrypted how many lists. */
function ProvenCountProgress({ status }: { status: ElectionStatus }): ReactNode {
  const wording = useWording();
  const { t } = wording;
  const { boxSigners, phase } = status;
  const lists = status.lists.filter(({ decision }) => decision !== 'withheld');
  const { quorum } = status.manifest;
  const finished = phase === 'finished';
  const upToQuorum = (guardians: readonly string[]): number => Math.min(quorum, guardians.length);
  const mixed = lists.filter(({ summed }) => !summed);
  const unmixed = mixed.filter(({ mixedBy }) => mixedBy.length < quorum);
  const unopened = lists.filter(({ decryptedBy }) => decryptedBy.length < quorum);
  const held = unopened.length > 0 && unopened.length === undecidedLists(status).length;

  const signing = status.registrarClosed || status.consents.includes('without-registrar') ? 'box' : 'registrar';
  const signed = finished || boxSigners.length >= quorum;
  const opening = signed ? 'decrypting' : 'box';
  const counting = held ? 'consent' : unmixed.length > 0 ? 'mixing' : opening;
  const stage = finished ? 'done' : phase === 'counting' ? counting : phase === 'closed' ? signing : 'later';

  // Where the registrar names the box, the count begins unsigned, and each guardian signs on arriving.
  const signsIn = castingTraitsOf(status.manifest).registrarIsWitness ? 'counting' : 'closed';
  const unsigned = signed ? 'spare' : phase === signsIn ? 'working' : 'waiting';

  function listStep(title: string, [done, all]: Share, working: boolean, over: boolean, skipped = false): PartyStep {
    const resting = skipped ? 'skipped' : !over ? 'waiting' : done > 0 ? 'done' : 'spare';
    return {
      title,
      state: working ? 'working' : resting,
      note: done > 0 ? t('count.lists', { done, all }) : undefined,
    };
  }

  function stepsOf(guardian: string): PartyStep[] {
    const mixes = listStep(
      t('count.mixes'),
      [mixed.filter(({ mixedBy }) => mixedBy.includes(guardian)).length, mixed.length],
      mixed.some(({ mixing }) => mixing === guardian),
      finished || (phase === 'counting' && unmixed.length === 0),
      mixed.some(({ skipped, mixedBy }) => skipped.includes(guardian) && !mixedBy.includes(guardian)),
    );
    const isDue = (list: (typeof lists)[number]): boolean =>
      list.summed
        ? signed && boxSigners.includes(guardian)
        : !unmixed.includes(list) && list.mixedBy.includes(guardian);
    return [
      { title: t('count.signs'), state: boxSigners.includes(guardian) ? 'done' : unsigned },
      ...(mixed.length === 0 && lists.length > 0 ? [] : [mixes]),
      listStep(
        t('count.decrypts'),
        [lists.filter(({ decryptedBy }) => decryptedBy.includes(guardian)).length, lists.length],
        !held && unopened.some((list) => isDue(list) && !list.decryptedBy.includes(guardian)),
        finished,
      ),
    ];
  }

  // The box, the mixing and the decryption each count for a third, so that the bar never moves back.
  const listWork = sum(
    lists.map(
      ({ summed, mixedBy, decryptedBy }) => upToQuorum(summed ? boxSigners : mixedBy) + upToQuorum(decryptedBy),
    ),
  );
  const total = 3 * quorum;
  const done = finished ? total : upToQuorum(boxSigners) + listWork / Math.max(1, lists.length);
  const visits = guardiansVisit(status.manifest) && phase === 'counting' && !held;
  const summary = [t(`count.${stage}`, { quorum }), ...(visits ? [t('count.visits', { quorum })] : [])].join(' ');
  return <PartySteps {...{ status, wording, summary, stepsOf, done, total }} />;
}

const TALLIES: ByTally<Record<'SetUp' | 'Count', ComponentType<{ status: ElectionStatus }>>> = {
  shuffle: { SetUp: KeyCeremony, Count: ProvenCountProgress },
  'trip-wires': {
    SetUp: ({ status }) => <OnionSetUp status={status} onions={onionStatusIn(status)} />,
    Count: ({ status }) => <OnionCountProgress status={status} onions={onionStatusIn(status)} />,
  },
};

export function CeremonyProgress({ status }: { status: ElectionStatus }): ReactNode {
  const { SetUp } = TALLIES[tallyOf(status.manifest)];
  return <SetUp status={status} />;
}

export function CountProgress({ status }: { status: ElectionStatus }): ReactNode {
  const { Count } = TALLIES[tallyOf(status.manifest)];
  return (
    <>
      <Count status={status} />
      <PooledAndWithheld status={status} />
    </>
  );
}
