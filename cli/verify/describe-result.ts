/** A result as lines for a terminal. The JSON has every figure. */
import type { Contest, ContestResult } from '@tabella/shared/contests/contest';
import { paperInForce } from '@tabella/shared/contests/paper';
import type { Terms } from '@tabella/shared/election/definition';
import type { Result } from '@tabella/shared/election/result';
import type { Text } from '@tabella/shared/election/text';
import { countedContests, speaker } from '@tabella/shared/exports/names';
import { describePaper, describeRisk, summarise, WITH_PAPER_HEADING } from '@tabella/shared/exports/result-summary';
import type { Risk } from '@tabella/shared/onion-count/risks';

/** Users' text must not pass for a line of the report, or turn one around. */
export function oneLine(text: string): string {
  return text.replace(/[\s\u0085]+/g, ' ').replace(/\p{Bidi_Control}/gu, '');
}

function describeContest(contest: Contest, result: ContestResult, say: (text: Text) => string): string[] {
  const { rows, turnout, outcome } = summarise(contest, result, say);
  const width = rows.reduce((most, [figure]) => Math.max(most, String(figure).length), 0);
  return [...rows.map(([figure, label]) => `${String(figure).padStart(width)}  ${label}`), turnout, ...outcome];
}

export function describeResult(definition: Terms, result: Result, risks: readonly Risk[] = []): string[] {
  const say = (text: Text): string => oneLine(speaker(definition)(text));
  const indented = (lines: string[]): string[] => lines.map((line) => `  ${line}`);
  return countedContests(definition, result).flatMap(({ contest, total, combined }) => {
    const ownRisks = risks.filter((risk) => risk.contest === contest.id).flatMap(describeRisk);
    const online = [say(contest.title), ...indented([...describeContest(contest, total, say), ...ownRisks])];
    if (!combined) return online;
    const sources = paperInForce(result.rulings, contest.id).map((paper) => oneLine(describePaper(paper)));
    return [
      ...online,
      `  ${WITH_PAPER_HEADING}:`,
      ...indented(indented([...sources, ...describeContest(contest, combined, say)])),
    ];
  });
}
