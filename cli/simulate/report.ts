/** What `tabella simulate` prints. */
import { inGroupsOfFour } from '@tabella/shared/election/election';
import { commandLine, type Report } from '../output.ts';
import { describeResult } from '../verify/describe-result.ts';
import type { Judged } from './play.ts';

function howToCheck({ evidence }: Judged, kept: string | undefined): string[] {
  if (evidence.length === 0) return [];
  const command = kept && commandLine('tabella', 'verify', kept, ...evidence.flatMap((file) => ['--against', file]));
  return [`Evidence:        ${command ?? 'add --record FOLDER to keep it'}`];
}

/** Beyond the failures, which are printed anyway. */
function groundsFor(party: string, { named, verified }: Judged): string[] {
  return [
    ...verified.report.blamed.flatMap((blame) => (blame.party === party ? [blame.message] : [])),
    ...(named.has(party) ? ["Voters' devices could not use its answers."] : []),
  ];
}

/** `kept` is the record's folder, if that outlasts the command. */
export function reportOf(judged: Judged, kept?: string): Report {
  const { intent, named, objections, visits } = judged;
  const { report, manifest, lists, contradictions } = judged.verified;
  const { fingerprint, result, superseded } = report;
  const failures = [...contradictions, ...report.failures];
  const verified = failures.length === 0;
  const matchesIntent = result !== null && intent.matches(result, lists);
  const ballots = result ? report.ballots : 0;
  const voted = result ? judged.roll : undefined;
  const byProxy = voted?.voters.filter(({ id, proxy }) => proxy !== undefined && voted.online.has(id)).length ?? 0;
  const onPaper = voted?.onPaper.size ?? 0;
  const blamed = [
    ...new Set([...named, ...[...report.blamed, ...failures].flatMap(({ party }) => party ?? [])]),
  ].sort();
  const text = [
    ...(manifest && result ? [...describeResult(manifest, result, report.risks), ''] : []),
    `Fingerprint:     ${inGroupsOfFour(fingerprint ?? '')}`,
    `Ballots counted: ${ballots}`,
    ...(byProxy > 0 ? [`Cast by proxy:   ${byProxy}`] : []),
    ...(onPaper > 0 ? [`Added on paper:  ${onPaper}`] : []),
    ...(superseded > 0 ? [`Superseded:      ${superseded}`] : []),
    ...(result && visits !== null ? [`Visits to count: ${visits}`] : []),
    `Record:          ${verified ? 'verified' : `NOT verified. ${failures.map(({ message }) => message).join(' ')}`}`,
    `Result:          ${result ? `${matchesIntent ? '' : 'NOT '}what the voters meant` : 'none'}`,
    ...objections.map(({ party, message }) => `Refused:         ${party}: ${message}`),
    ...blamed.map((party) => [`Named:           ${party}.`, ...groundsFor(party, judged)].join(' ')),
    ...howToCheck(judged, kept),
  ];
  const json = {
    ballots,
    byProxy,
    onPaper,
    superseded,
    visits,
    verified,
    matchesIntent,
    blamed,
    result,
    risks: report.risks,
    fingerprint,
    failures,
    objections,
    evidence: kept ? judged.evidence : [],
    election: manifest?.id ?? null,
  };
  return { ok: verified && matchesIntent, json, text: text.join('\n') };
}
