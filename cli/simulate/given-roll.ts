/** The voters of `tabella simulate --roll`: those of a file, without anything that names or reaches a person. */
import { integerSource, seededRandom } from '@tabella/shared/crypto/random';
import { rollFaultsOf } from '@tabella/shared/drafts/roll-faults';
import { RollIndex } from '@tabella/shared/drafts/roll-index';
import { rollTermsOf } from '@tabella/shared/drafts/roll-terms';
import type { Definition } from '@tabella/shared/election/definition';
import type { RollReading, Voter } from '@tabella/shared/election/roll';
import { groupKey } from '@tabella/shared/format/terms';
import { present } from '@tabella/shared/lists';
import { fail } from '@tabella/shared/refusal';
import { printable, progress, UsageError } from '../output.ts';
import { readRollFile, type RollFileOptions } from '../roll-file.ts';

const PROBLEMS_SHOWN = 10;

export interface GivenRoll {
  /** In the file's order, with ids that count from 1. */
  readonly voters: Voter[];
  /** By id. Everyone else stays at home. */
  readonly online: ReadonlySet<string>;
  readonly onPaper: ReadonlySet<string>;
}

export interface GivenRollOptions extends RollFileOptions {
  readonly voters?: number;
  readonly paper?: number;
  readonly seed?: string;
}

const columnsNamedIn = ({ contests }: Definition): string[] => [
  ...new Set(contests.flatMap(({ eligible = [] }) => eligible.map(({ column }) => column))),
];

/** An official confirms the columns of weights and proxies. Here they are taken, and named. */
async function read(file: string, definition: Definition, options: RollFileOptions): Promise<RollReading> {
  const keep = columnsNamedIn(definition);
  const first = await readRollFile(file, options, keep);
  const isDeciding = (use: string): boolean => use === 'weight' || use === 'proxy';
  const deciding = first.columns.filter(({ use }) => isDeciding(use));
  if (deciding.length === 0) return first;
  for (const { heading, use } of deciding) progress(printable(`Each voter's ${use} is taken from "${heading}".`));
  const columns = first.columns.map(({ use }, index) => (isDeciding(use) ? use : (options.columns?.[index] ?? 'auto')));
  return readRollFile(file, { ...options, columns }, keep);
}

function showProblems({ problems }: RollReading): void {
  for (const { row, message } of problems.slice(0, PROBLEMS_SHOWN))
    progress(printable(`${row > 0 ? `Row ${row} of the roll` : 'The roll'}: ${message}`));
  if (problems.length > PROBLEMS_SHOWN) progress('There are more problems. "tabella roll check" lists them.');
}

/** As creation would, but at once, and by the voters' own names. */
function checkFit(definition: Definition, voters: readonly Voter[]): void {
  if (voters.length === 0) fail('malformed', 'The roll has no voters.');
  const causes = rollFaultsOf(rollTermsOf(definition), new RollIndex(voters)).map(({ path: [key, index], message }) => {
    const contest = key === 'contests' ? definition.contests[Number(index)] : undefined;
    return `${contest ? `Contest "${contest.id}": ` : ''}${message}.`;
  });
  if (causes.length > 0)
    fail('malformed', ['The roll does not fit the election.', ...causes.slice(0, PROBLEMS_SHOWN)].join(' '));
}

function withoutPersons(definition: Definition, voters: readonly Voter[]): Voter[] {
  const numbers = new Map(voters.map(({ id }, index) => [id, String(index + 1)]));
  const numberOf = (id: string): string => present(numbers.get(id), 'a voter on the roll');
  const named = new Set(columnsNamedIn(definition).map(groupKey));
  return voters.map(({ id, group, weight, proxy, fields = {} }) => ({
    id: numberOf(id),
    name: `Voter ${numberOf(id)}`,
    email: '',
    group,
    ...(weight !== undefined && { weight }),
    ...(proxy !== undefined && { proxy: numberOf(proxy) }),
    ...(named.size > 0 && {
      fields: Object.fromEntries(Object.entries(fields).filter(([heading]) => named.has(groupKey(heading)))),
    }),
  }));
}

function whoVotes(
  definition: Definition,
  voters: readonly Voter[],
  options: GivenRollOptions,
): Omit<GivenRoll, 'voters'> {
  const below = integerSource(seededRandom('simulated turnout', options.seed ?? ''), 1024);
  const proxies = new Set(voters.map(({ proxy }) => proxy));
  const drawn = voters
    .map((voter, index) => ({ voter, number: String(index + 1), lot: below(2 ** 30) }))
    .sort((left, right) => left.lot - right.lot);
  const free = drawn.filter(({ voter }) => voter.proxy === undefined && !proxies.has(voter.id));
  const unreachable = free.filter(({ voter }) => voter.email === '');
  // A roll without any address says nothing of who prefers paper.
  const usual = definition.paper && voters.some(({ email }) => email !== '') ? unreachable.length : 0;
  const { paper = usual, voters: online = voters.length - paper } = options;
  if (paper > 0 && !definition.paper)
    throw new UsageError('--paper needs an election that allows votes on paper. Give its definition "paper": {}.');
  if (paper > free.length)
    throw new UsageError(
      `--paper ${paper} is more than the ${free.length} voters who neither have a proxy nor are one.`,
    );
  if (online + paper > voters.length)
    throw new UsageError(
      `--voters ${online} is more than the ${voters.length - paper} on the roll who can vote online.`,
    );
  const onPaper = new Set([...new Set([...unreachable, ...free])].slice(0, paper).map(({ number }) => number));
  const others = drawn.map(({ number }) => number).filter((number) => !onPaper.has(number));
  return { online: new Set(others.slice(0, online)), onPaper };
}

export async function givenRoll(file: string, definition: Definition, options: GivenRollOptions): Promise<GivenRoll> {
  const reading = await read(file, definition, options);
  showProblems(reading);
  checkFit(definition, reading.voters);
  return { voters: withoutPersons(definition, reading.voters), ...whoVotes(definition, reading.voters, options) };
}
