/** How long the dashboard waits for each of the registrar's lists, through the server. */
import { MAIL_ROUTES } from '@tabella/shared/api/mail';
import { FIRST_ROLL, OFFICIAL_ROUTES } from '@tabella/shared/api/official';
import { VOTER_LIST_ROUTES, type VoterQuery } from '@tabella/shared/api/voters';
import { range } from '@tabella/shared/lists';
import { startInstallation } from '../local/installation.ts';
import { inScratchFolder } from '../local/scratch.ts';
import { SimulatedOfficial } from '../simulate/official.ts';
import { readExample } from '../simulate/scenario.ts';
import { median, prefixed, type BenchOptions, type Figures } from './benchmark.ts';

const VOTERS = { full: 30_000, quick: 20 };
const GROUPS = 12;
const REPEATS = 7;

async function timed(ask: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await ask();
  return performance.now() - start;
}

async function timeLists({ call, params }: SimulatedOfficial, count: number): Promise<Figures> {
  const list = (query: Partial<VoterQuery>) => () => call(VOTER_LIST_ROUTES.voters, { ...params, ...query });
  const search = list({ search: 'zoe muller17' });
  const figures: Figures = { count, 'first-search-ms': await timed(search) };
  const questions = {
    search,
    'last-page': list({ from: count - 10 }),
    filter: list({ show: 'undelivered', group: 'Faculty 3' }),
    'whole-list': list({ limit: count }),
    turnout: () => call(VOTER_LIST_ROUTES.turnout, params),
    mail: () => call(MAIL_ROUTES.status, params),
    overview: () => call(OFFICIAL_ROUTES.oversee, params),
  };
  for (const [name, ask] of Object.entries(questions)) {
    const times = [];
    while (times.length < REPEATS) times.push(await timed(ask));
    figures[`${name}-ms`] = median(times);
  }
  return figures;
}

export function benchVoters({ quick }: BenchOptions): Promise<Figures> {
  const count = quick ? VOTERS.quick : VOTERS.full;
  return inScratchFolder(async (folder, defer) => {
    const installation = await startInstallation({ folder });
    defer(() => installation.stop());
    const office = new SimulatedOfficial(installation, 'bench');
    const roll = range(count, 1).map((number) => ({
      id: String(number),
      name: `Zoë Müller${number}`,
      email: `voter${number}@example.org`,
      group: `Faculty ${number % GROUPS}`,
    }));
    await office.create(await readExample('referendum'), roll);
    await office.cardsIssued();
    await office.open();
    // No mail server is set, so nothing leaves. Once this is stopped, every voter has a delivery state to look up.
    await office.call(MAIL_ROUTES.mailCards, { ...office.params, change: FIRST_ROLL }, { language: 'en' });
    await office.call(MAIL_ROUTES.stop, office.params, {});
    return prefixed('voters', await timeLists(office, count));
  });
}
