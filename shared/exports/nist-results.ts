/** NIST SP 1500-100, version 2: election results reporting. */
import { wordsIn } from '../contests/words.ts';
import type { Manifest } from '../election/manifest.ts';
import type { Result } from '../election/result.ts';
import type { Text } from '../election/text.ts';
import { figuresOf, type Figure } from './figures.ts';
import { countedContests, listedIn, listsOf, speaker, type CountedContest } from './names.ts';
import { APPLICATION, ELECTORATE, objectId, unitId, votesAllowed, voteVariation } from './nist.ts';

export type ReportedElection = Pick<
  Manifest,
  'id' | 'title' | 'languages' | 'contests' | 'units' | 'timeZone' | 'createdAt' | 'opensAt' | 'closesAt'
>;

function typed(type: string, members: object): object {
  return { '@type': `ElectionResults.${type}`, ...members };
}

function international(text: Text): object {
  const strings = Object.entries(text).map(([Language, Content]) => typed('LanguageString', { Language, Content }));
  return typed('InternationalizedText', { Text: strings });
}

function dayOf(instant: string, timeZone: string): string {
  const parts = new Intl.DateTimeFormat('en', {
    timeZone,
    year: 'numeric',
    month: '2-digit',
    day: '2-digit',
  }).formatToParts(new Date(instant));
  return ['year', 'month', 'day'].map((type) => parts.find((part) => part.type === type)?.value).join('-');
}

const TOTALS = ['votes', 'list-votes', 'points', 'yes', 'no'];
/** Figures that the format has no type for go under "other", by their name in the CSV export. */
const OTHERS = ['list-ballots', 'unused-lines', 'preferred-to', 'place', 'run-off', 'scored', 'graded'];

function countType({ measure, detail }: Figure): object | undefined {
  if (TOTALS.includes(measure)) return { Type: 'total' };
  if (measure === 'seats') return { Type: 'seats' };
  if (measure.startsWith('write-in-')) return { Type: 'write-in' };
  return OTHERS.includes(measure) ? { Type: 'other', OtherType: detail ? `${measure}:${detail}` : measure } : undefined;
}

/** By the id of a candidate, list, group of write-ins or answer. */
function voteCounts({ contest, parts }: CountedContest): Map<string, object[]> {
  const counts = new Map<string, object[]>();
  for (const { unit, result } of parts) {
    for (const figure of figuresOf(contest, result)) {
      const type = countType(figure);
      if (!type) continue;
      const id = figure.id ?? figure.measure;
      const round = figure.stage === undefined ? {} : { Round: figure.stage };
      const count = typed('VoteCounts', { GpUnitId: unitId(unit), ...type, ...round, Count: Number(figure.value) });
      if (!counts.has(id)) counts.set(id, []);
      counts.get(id)?.push(count);
    }
  }
  return counts;
}

function standing({ contest, total }: CountedContest): { id: string; name: Text; list?: string; writtenIn: boolean }[] {
  const groups = 'writeIns' in total ? total.writeIns : [];
  return [
    ...listedIn(contest).map((candidate) => ({ ...candidate, writtenIn: false })),
    ...groups.map(({ id, text }) => ({ id, name: { und: text }, writtenIn: true })),
  ];
}

function candidates(counted: CountedContest): object[] {
  const { contest, total } = counted;
  if (total.kind === 'referendum') return [];
  const winners = new Set(total.winners);
  return standing(counted).map(({ id, name, list }) =>
    typed('Candidate', {
      '@id': objectId('candidate', contest.id, id),
      BallotName: international(name),
      ...(list && { PartyId: objectId('party', contest.id, list) }),
      // While a tie is open, nobody is reported as defeated.
      ...((winners.has(id) || total.tied.length === 0) && {
        PostElectionStatus: winners.has(id) ? 'winner' : 'defeated',
      }),
    }),
  );
}

function contestReport(election: ReportedElection, counted: CountedContest): object {
  const { contest, parts } = counted;
  const counts = voteCounts(counted);
  const selection = (type: string, id: string, members: object): object =>
    typed(type, { '@id': objectId('selection', contest.id, id), ...members, VoteCounts: counts.get(id) ?? [] });
  const common = {
    '@id': objectId('contest', contest.id),
    Name: speaker(election)(contest.title),
    BallotTitle: international(contest.title),
    ElectionDistrictId: ELECTORATE,
    ...voteVariation(contest),
    OtherCounts: parts.map(({ unit, result: { turnout } }) =>
      typed('OtherCounts', { GpUnitId: unitId(unit), Undervotes: turnout.blank, Overvotes: turnout.invalid }),
    ),
  };
  if (contest.kind === 'referendum') {
    const answers = (['yes', 'no'] as const).map((answer) => {
      const text = Object.fromEntries(election.languages.map((language) => [language, wordsIn(language)[answer]]));
      return selection('BallotMeasureSelection', answer, { Selection: international(text) });
    });
    return typed('BallotMeasureContest', { ...common, Type: 'referendum', ContestSelection: answers });
  }
  return typed('CandidateContest', {
    ...common,
    NumberElected: contest.seats,
    VotesAllowed: votesAllowed(contest),
    ContestSelection: [
      ...listsOf(contest).map(({ id }) =>
        selection('PartySelection', id, { PartyIds: [objectId('party', contest.id, id)] }),
      ),
      ...standing(counted).map(({ id, writtenIn }) =>
        selection('CandidateSelection', id, {
          CandidateIds: [objectId('candidate', contest.id, id)],
          IsWriteIn: writtenIn,
        }),
      ),
    ],
  });
}

/** What the format has no member for. */
function notes(counted: readonly CountedContest[]): string {
  const outcomes = counted.flatMap(({ contest, total, combined }) => {
    if (combined) return [`${contest.id}: these are the online votes alone, and paper totals are added to them.`];
    if (total.kind === 'referendum') return [`${contest.id}: ${total.outcome}.`];
    return total.tied.length > 0 ? [`${contest.id}: waits for a lot over ${total.tied.join(', ')}.`] : [];
  });
  return ['Undervotes are blank ballots, and Overvotes are invalid ballots.', ...outcomes].join(' ');
}

/** `generatedAt` is an `Instant`. */
export function nistResults(election: ReportedElection, result: Result, generatedAt: string): object {
  const counted = countedContests(election, result);
  const units = counted.some(({ parts }) => parts.length > 1) ? election.units : [];
  const unit = (id: string | null, name: Text, members: object): object =>
    typed('ReportingUnit', { '@id': unitId(id), Name: international(name), Type: 'other', ...members });
  const isPartial = counted.some(({ total, combined }) => combined ?? ('tied' in total && total.tied.length > 0));
  return typed('ElectionReport', {
    Format: units.length > 0 ? 'precinct-level' : 'summary-contest',
    GeneratedDate: generatedAt,
    Issuer: APPLICATION,
    IssuerAbbreviation: APPLICATION,
    VendorApplicationId: APPLICATION,
    SequenceStart: 1,
    SequenceEnd: 1,
    Status: isPartial ? 'unofficial-partial' : 'unofficial-complete',
    Notes: notes(counted),
    GpUnit: [
      unit(null, election.title, {
        OtherType: 'electorate',
        ComposingGpUnitIds: units.map(({ id }) => unitId(id)),
        VotersParticipated: result.ballots,
      }),
      ...units.map(({ id, name }) => unit(id, name ?? { und: id }, { OtherType: 'reporting-unit' })),
    ],
    Party: counted.flatMap(({ contest }) =>
      listsOf(contest).map(({ id, name }) =>
        typed('Party', { '@id': objectId('party', contest.id, id), Name: international(name) }),
      ),
    ),
    Election: [
      typed('Election', {
        Name: international(election.title),
        ExternalIdentifier: [typed('ExternalIdentifier', { Type: 'local-level', Value: election.id })],
        Type: 'general',
        ElectionScopeId: ELECTORATE,
        StartDate: dayOf(election.opensAt ?? election.createdAt, election.timeZone),
        EndDate: dayOf(election.closesAt, election.timeZone),
        BallotCounts: [typed('BallotCounts', { GpUnitId: ELECTORATE, Type: 'total', BallotsCast: result.ballots })],
        Candidate: counted.flatMap(candidates),
        Contest: counted.map((one) => contestReport(election, one)),
      }),
    ],
  });
}
