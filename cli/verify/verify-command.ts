/** What `tabella verify` prints. */
import { backendDescription } from '@tabella/native/backend';
import { inGroupsOfFour } from '@tabella/shared/election/election';
import { authorityOf, type Manifest } from '@tabella/shared/election/manifest';
import { localiser } from '@tabella/shared/exports/names';
import { checksOf } from '@tabella/shared/protocol/check-lists';
import type { VerifiedRecord } from '@tabella/shared/protocol/verify';
import { CHECKS, type FailedCheck, type Progress, type Verification } from '@tabella/shared/verify/report';
import { progress, type Report } from '../output.ts';
import { describeResult, oneLine } from './describe-result.ts';
import { readAllHeld } from './held.ts';
import type { HistoryFailure } from './history.ts';
import { verifyAt } from './verify-at.ts';

const PROGRESS_EVERY_MS = 2000;
const FINGERPRINT_CHECK = { fingerprint: "The election's fingerprint is the one given" };
const HISTORY_CHECK = { history: 'The board extends each receipt and checkpoint given' };

export interface Given {
  readonly fingerprint?: string | undefined;
  /** Files that hold receipts or checkpoints. */
  readonly against?: readonly string[] | undefined;
}

/** With the checks that need more than the record. */
interface Verdict extends Omit<Verification, 'failures'> {
  readonly failures: readonly (Omit<FailedCheck, 'check'> & { readonly check: string })[];
}

function insistOn(fingerprint: string | undefined, report: Verification): Verdict {
  if (fingerprint === undefined || report.fingerprint === null || report.fingerprint === fingerprint) return report;
  const message = `The record is of another election than ${inGroupsOfFour(fingerprint)}.`;
  const failures = [{ check: 'fingerprint', party: null, message }, ...report.failures];
  return { ...report, ok: false, failures, result: null };
}

function withHistory(contradictions: readonly HistoryFailure[], verdict: Verdict): Verdict {
  if (contradictions.length === 0) return verdict;
  return { ...verdict, ok: false, failures: [...contradictions, ...verdict.failures], result: null };
}

function showProgress(): (progress: Progress) => void {
  let last = Date.now();
  return ({ stage, done, total }) => {
    if (done < total && Date.now() - last < PROGRESS_EVERY_MS) return;
    last = Date.now();
    progress(`Checking ${stage}: ${done} of ${total}`);
  };
}

function section(title: string, lines: readonly string[]): string[] {
  return lines.length === 0 ? [] : ['', `${title}:`, ...lines.map((line) => `  ${line}`)];
}

function attributed(manifest: Manifest | undefined, { party, message }: Omit<FailedCheck, 'check'>): string {
  if (!party) return oneLine(message);
  const name = manifest && authorityOf(manifest, party)?.name;
  return oneLine(`${party}${name && name !== party ? ` (${name})` : ''}: ${message}`);
}

function describe(
  { manifest, passed }: VerifiedRecord,
  verdict: Verdict,
  { fingerprint: given, against }: Given,
): string {
  const { ok, fingerprint, ballots, cards, failures, blamed, warnings, notes, result } = verdict;
  const held: readonly string[] = [...passed, 'history', ...(given === fingerprint ? ['fingerprint'] : [])];
  const checks = Object.entries({
    ...(given && FINGERPRINT_CHECK),
    ...(against && HISTORY_CHECK),
    ...Object.fromEntries((manifest ? checksOf(manifest) : []).map((check) => [check, CHECKS[check]])),
  }).map(([check, meaning]) => {
    const isFailed = failures.some((failure) => failure.check === check);
    return `${(isFailed ? 'FAILED' : held.includes(check) ? 'ok' : 'not shown').padEnd(9)}  ${meaning}`;
  });
  const about = manifest && [
    `Election:     ${oneLine(localiser(manifest)(manifest.title))} (${manifest.id}, ${manifest.suite})`,
    `Fingerprint:  ${fingerprint ? inGroupsOfFour(fingerprint) : 'none'}`,
    ...(held.includes('card')
      ? [`Cards:        ${cards.live} live, ${cards.revoked} revoked, ${cards.void} void`, `Ballots:      ${ballots}`]
      : []),
    ...section('Checks', checks),
  ];
  const success = [
    'The record is VERIFIED.',
    ...(warnings.length > 0
      ? [`Read the ${warnings.length === 1 ? 'warning' : `${warnings.length} warnings`} above.`]
      : []),
    ...(given ? [] : ['Compare its fingerprint with a card.']),
  ].join(' ');
  return [
    ...(about ?? []),
    ...section(
      'Failures',
      failures.map((failure) => attributed(manifest, failure)),
    ),
    ...section(
      'Absent or at fault',
      blamed.map((blame) => attributed(manifest, blame)),
    ),
    ...section('Warnings', warnings.map(oneLine)),
    ...section('For information', notes.map(oneLine)),
    ...section('Result', manifest && result ? describeResult(manifest, result, verdict.risks) : []),
    '',
    ok ? success : 'The record is NOT verified.',
  ]
    .join('\n')
    .trimStart();
}

export async function verifyCommand(location: string, given: Given): Promise<Report> {
  progress(backendDescription);
  const verified = await verifyAt(location, {
    onProgress: showProgress(),
    against: await readAllHeld(given.against ?? []),
  });
  const verdict = withHistory(verified.contradictions, insistOn(given.fingerprint, verified.report));
  return { ok: verdict.ok, json: verdict, text: describe(verified, verdict, given) };
}
