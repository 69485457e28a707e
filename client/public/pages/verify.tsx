import { proxy } from 'comlink';
import { useEffect, useState, type ReactNode } from 'react';
import { BOARD_ROUTES } from '@tabella/shared/api/board';
import { pathOf } from '@tabella/shared/api/route';
import { canonicalJson } from '@tabella/shared/canonical-json';
import { fieldsOf } from '@tabella/shared/contests/contest';
import { sum } from '@tabella/shared/count/exact';
import { portableBackend } from '@tabella/shared/crypto/backend';
import { auditorsOf, type Manifest } from '@tabella/shared/election/manifest';
import { withTimes } from '@tabella/shared/exports/result-summary';
import { forCasting, forTally } from '@tabella/shared/format/schemes';
import { checksOf } from '@tabella/shared/protocol/check-lists';
import { onionStatusIn } from '@tabella/shared/protocol/progress';
import { elGamalSuiteFor } from '@tabella/shared/tally/shuffle/suite';
import type { Check, Progress, Verification } from '@tabella/shared/verify/report';
import { RiskNote } from '../../results/risk-note.tsx';
import { Button, ElectionText, Notice, useDates } from '../../ui/index.ts';
import { BoardChecker } from '../checks/checker.ts';
import { useElection } from '../election-frame.tsx';
import { CheckItem, Hash, Reason, Trouble, type CheckState } from '../parts.tsx';
import { RemarkList } from '../remarks.tsx';
import { useWording } from '../wording.ts';

/** The work grows with the slots of all ballots together. This many keep a browser busy for minutes. */
const MAX_SLOTS = 3000;

/** Or with the layers that it puts on and takes off, most of which are those of trip wires. */
const MAX_LAYERS = 60_000;

function mostOnions({ authorities, tripWires = 0 }: Manifest, lists: number): number {
  const [auditors, guardians] = [auditorsOf(authorities).length, authorities.guardians.length];
  const left = MAX_LAYERS - lists * auditors * tripWires * (guardians + 3 * auditors);
  // Two more layers stand for a ballot's signatures.
  return Math.max(0, Math.floor(Number((left / (2 * auditors + 2)).toPrecision(1))));
}

function mostBallots({ styles, contests, suite }: Manifest): number {
  const slots = new Map(contests.map((contest) => [contest.id, sum(fieldsOf(contest).map((field) => field.slots))]));
  const longest = Math.max(...styles.map((style) => sum(style.contests.map((id) => slots.get(id) ?? 0))));
  // A rough guide to how much slower a group of long elements is than the default one.
  const slowness = (elGamalSuiteFor(suite, portableBackend).group.elementLength / 32) ** 2;
  // Two more slots stand for the signatures that every ballot has.
  return Math.ceil(Number((MAX_SLOTS / (longest + 2) / slowness).toPrecision(1)));
}

interface Run {
  readonly running?: boolean;
  readonly progress?: Progress;
  readonly report?: Verification;
  readonly passed?: readonly Check[];
  readonly error?: unknown;
}

function useVerification(election: string): Run & { start(): void; stop(): void } {
  const [checker] = useState(() => new BoardChecker());
  const [run, setRun] = useState<Run>({});
  useEffect(() => () => checker.stop(), [checker]);
  // Progress has a channel of its own, and may arrive after the end.
  const update = (change: Run): void => setRun((before) => (before.running ? { ...before, ...change } : before));
  return {
    ...run,
    start() {
      setRun({ running: true });
      checker
        .run((checks) =>
          checks.verify(
            election,
            proxy((progress: Progress) => update({ progress })),
          ),
        )
        .then(
          (outcome) => update({ running: false, ...outcome }),
          (error: unknown) => setRun({ error }),
        );
    },
    stop() {
      checker.stop();
      setRun({});
    },
  };
}

const isUnfinished = ({ failures }: Verification): boolean =>
  failures.length > 0 && failures.every(({ check }) => check === 'complete');

function Risks({ risks }: Pick<Verification, 'risks'>): ReactNode {
  const { t } = useWording();
  const { contests } = useElection().manifest;
  return (
    <>
      <h3>{t('verify.risks')}</h3>
      {risks.map((risk) => (
        <div key={risk.contest}>
          <h4>
            <ElectionText text={contests.find(({ id }) => id === risk.contest)?.title ?? { und: risk.contest }} />
          </h4>
          <RiskNote risk={risk} />
        </div>
      ))}
    </>
  );
}

function Verdict({ report }: { report: Verification }): ReactNode {
  const { t } = useWording();
  const { status, fingerprint, nameOf } = useElection();
  const sound = report.ok || isUnfinished(report);
  // A sound record proves nothing about these pages unless it is the one that they show.
  const same =
    report.fingerprint === fingerprint && (!report.ok || canonicalJson(report.result) === canonicalJson(status.result));
  const verdict = !sound ? 'failed' : !same ? 'different' : report.ok ? 'passed' : 'unfinished';
  const warnings = report.remarks.filter(({ level }) => level === 'warning');
  const notes = report.remarks.filter(({ level }) => level === 'note');
  const tones = { failed: 'error', different: 'error', passed: 'success', unfinished: 'info' } as const;
  return (
    <>
      <Notice tone={tones[verdict]} title={t(`verify.${verdict}`)}>
        <p>{t(`verify.${verdict}Text`, { ballots: report.ballots })}</p>
        {sound && report.fingerprint && (
          <p>
            {t('verify.compare')} <Hash value={report.fingerprint} />
          </p>
        )}
      </Notice>
      {warnings.length > 0 && (
        <Notice tone="warning" title={t('verify.warnings')}>
          <RemarkList remarks={warnings} result={report.result} />
        </Notice>
      )}
      {report.blamed.length > 0 && (
        <Notice tone="warning" title={t('verify.blamed')}>
          <ul>
            {report.blamed.map(({ party, message }, index) => (
              <li key={index}>
                <bdi>{nameOf(party)}</bdi>: <Reason>{message}</Reason>
              </li>
            ))}
          </ul>
        </Notice>
      )}
      {notes.length > 0 && (
        <>
          <h3>{t('verify.notes')}</h3>
          <RemarkList remarks={notes} result={report.result} />
        </>
      )}
      {report.risks.length > 0 && <Risks risks={report.risks} />}
    </>
  );
}

const isCheckedLast = (check: Check): boolean => !/^(record|checkpoint|entry|ceremony|keys|card|ballot)/.test(check);

/** The verifier stops at a broken link, so a check without a failure has not thereby passed. */
function stateOf(check: Check, { progress, report, passed }: Run): CheckState {
  if (report) {
    const failed = !isUnfinished(report) && report.failures.some((failure) => failure.check === check);
    return failed ? 'failed' : passed?.includes(check) ? 'passed' : 'open';
  }
  if (!progress) return 'open';
  const counting = progress.stage !== 'entries';
  if (isCheckedLast(check)) return counting ? 'working' : 'open';
  return counting && check !== 'record' ? 'passed' : 'working';
}

function CheckList({ run }: { run: Run }): ReactNode {
  const { t } = useWording();
  const { manifest, nameOf } = useElection();
  const date = useDates(manifest.timeZone);
  return (
    <ol className="checks">
      {checksOf(manifest).map((check) => {
        const failures = run.report?.failures.filter((failure) => failure.check === check) ?? [];
        return (
          <CheckItem key={check} title={t(`check.${check}`)} state={stateOf(check, run)}>
            {failures.length > 0 &&
              failures.map(({ party, message }, index) => (
                <div key={index}>
                  <Reason>{withTimes(message, date)}</Reason> {party && t('verify.atFault', { party: nameOf(party) })}
                </div>
              ))}
          </CheckItem>
        );
      })}
    </ol>
  );
}

export function Verify(): ReactNode {
  const { t } = useWording();
  const { status, manifest } = useElection();
  const { start, stop, ...run } = useVerification(manifest.id);
  const { running, progress, report, error } = run;
  const limit = forTally(manifest, {
    shuffle: () => mostBallots(manifest),
    'trip-wires': () => mostOnions(manifest, onionStatusIn(status).lists.length),
  })();
  const large = status.ballots > limit;
  return (
    <div className="halves">
      <div>
        <h2>{t('verify.title')}</h2>
        <p>{t('verify.lead')}</p>
        {large && (
          <Notice tone="warning" title={t('verify.large')}>
            <p>{t(limit > 0 ? 'verify.largeText' : 'verify.manyTripWires', { limit, ballots: status.ballots })}</p>
          </Notice>
        )}
        <div className="actions">
          <Button variant={running || large || report ? 'secondary' : 'primary'} onClick={running ? stop : start}>
            {t(running ? 'verify.stop' : report ? 'verify.again' : 'verify.start')}
          </Button>
        </div>
        <div aria-live="polite">
          {running && (
            <p>
              {t(
                `verify.${progress?.stage === 'entries' ? forCasting(manifest, { 'return-codes': 'entries', 'cast-or-audit': 'cards', link: 'entries' }) : (progress?.stage ?? 'fetching')}`,
              )}
            </p>
          )}
          {report && <Verdict report={report} />}
        </div>
        {running && (
          <>
            <progress value={progress?.done} max={progress?.total} aria-label={t('checking')} />
            <p className="small muted">{progress && t('ofWhole', { part: progress.done, whole: progress.total })}</p>
          </>
        )}
        {error !== undefined && <Trouble error={error} retry={start} />}
        <h3>{t('verify.independent')}</h3>
        <p>
          {t('verify.sameServer')} {!large && limit > 0 && t('verify.limit', { limit })}
        </p>
        <pre className="small">tabella verify record-{manifest.id}.tar</pre>
        <p>
          <a href={pathOf(BOARD_ROUTES.record, { election: manifest.id })} download>
            {t('download.record')}
          </a>
        </p>
      </div>
      <div className="panel">
        <h2>{t('verify.checks')}</h2>
        <CheckList run={run} />
      </div>
    </div>
  );
}
