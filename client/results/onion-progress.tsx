/** Progress in an election with onions, where every guardian and every auditor is needed. */
import type { ReactNode } from 'react';
import type { ElectionStatus, OnionStatus } from '@tabella/shared/api/status';
import { auditorsOf, authorityOf, guardianId, mixersOf, roleOf, runsOf } from '@tabella/shared/election/manifest';
import { countProgress, undecidedLists } from '@tabella/shared/protocol/progress';
import { useWording, type Wording } from '../texts/results.ts';
import { PartySteps, type PartyStep } from './party-steps.tsx';

interface Props {
  readonly status: ElectionStatus;
  readonly onions: OnionStatus;
}

export function OnionSetUp({ status, onions: { keyed, drilled } }: Props): ReactNode {
  const wording = useWording();
  const { t } = wording;
  const all = mixersOf(status.manifest.authorities).length;
  const stage = keyed.length < all ? 'keys' : drilled.length < all ? 'drills' : 'ready';
  const stepsOf = (id: string): PartyStep[] => [
    { title: t('onion.step.key'), state: keyed.includes(id) ? 'done' : 'working' },
    { title: t('onion.step.drill'), state: drilled.includes(id) ? 'done' : stage === 'keys' ? 'waiting' : 'working' },
  ];
  const done = keyed.length + drilled.length;
  return <PartySteps {...{ status, wording, stepsOf, done }} total={2 * all} summary={t(`onion.${stage}`)} />;
}

const listsToMix = ({ lists }: OnionStatus): OnionStatus['lists'] =>
  lists.filter(({ decision }) => decision !== 'withheld');

function stageOf({ status, onions }: Props) {
  const { phase, manifest } = status;
  const [auditors, mixers] = [auditorsOf(manifest.authorities).length, mixersOf(manifest.authorities).length];
  if (phase === 'finished') return 'done';
  if (status.boxSigners.length < mixers) return 'box';
  const lists = listsToMix(onions);
  if (lists.some(({ tripWiresBy }) => tripWiresBy.length < auditors)) return 'wires';
  const unmixed = lists.filter(({ stages }) => stages.length < mixers).length;
  if (unmixed > 0) return manifest.version > 1 && unmixed === undecidedLists(status).length ? 'consent' : 'mixing';
  if (onions.released.length === auditors) return 'opening';
  return undecidedLists(status).length > 0 && runsOf(manifest, guardianId(1)) === 'with-server' ? 'consent' : 'audit';
}

function summaryOf(props: Props, { t }: Wording): string {
  const { status, onions } = props;
  const nameOf = (id: string): string => authorityOf(status.manifest, id)?.name ?? id;
  const { failure, overdue } = onions;
  if (failure) {
    const names = { accused: nameOf(failure.accused), author: nameOf(failure.raisedBy ?? '') };
    return t(failure.raisedBy ? 'onion.alarm' : 'onion.fault', names);
  }
  if (overdue.length > 0) return t('onion.overdue', { parties: overdue.map(nameOf).join(', ') });
  const stage = stageOf(props);
  if (stage === 'box' && !status.registrarClosed && !status.consents.includes('without-registrar'))
    return t('count.registrar');
  return t(`onion.${stage}`);
}

export function OnionCountProgress(props: Props): ReactNode {
  const wording = useWording();
  const { t } = wording;
  const { status, onions } = props;
  const { awaited, failure } = onions;
  const lists = listsToMix(onions);
  const boxed = stageOf(props) !== 'box';

  function stepsOf(id: string): PartyStep[] {
    const step = (name: 'wires' | 'mix', done: number) => ({
      title: t(`onion.step.${name}`),
      done: boxed && done === lists.length,
      note: lists.length > 1 ? t('count.lists', { done, all: lists.length }) : undefined,
    });
    const signs = { title: t('count.signs'), done: status.boxSigners.includes(id) };
    const mixes = step('mix', lists.filter(({ stages }) => stages.some(({ author }) => author === id)).length);
    const lays = step('wires', lists.filter(({ tripWiresBy }) => tripWiresBy.includes(id)).length);
    const audits = { title: t('onion.step.audit'), done: onions.released.includes(id) };
    const steps = roleOf(id) === 'auditor' ? [signs, lays, mixes, audits] : [signs, mixes];
    const next = awaited.includes(id) && steps.find(({ done }) => !done);
    const rest = failure ? 'stopped' : 'waiting';
    return steps.map((each) => ({ ...each, state: each.done ? 'done' : each === next ? 'working' : rest }));
  }

  const [done, total] = status.result ? [1, 1] : countProgress(status);
  const summary = summaryOf(props, wording);
  return <PartySteps {...{ status, wording, stepsOf, done, total, summary }} accused={failure?.accused} />;
}
