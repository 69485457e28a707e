/** The sample election, and the links that a newcomer follows. */
import { ACCOUNT_ROUTES, setupPath } from '@tabella/shared/api/account';
import { BACKUP_ROUTES } from '@tabella/shared/api/backups';
import { BOARD_ROUTES } from '@tabella/shared/api/board';
import { FIRST_ROLL, type Oversight } from '@tabella/shared/api/official';
import { fail, RefusedError } from '@tabella/shared/refusal';
import { toInstant } from '@tabella/shared/schema';
import { httpTransport } from '@tabella/service/http-transport';
import { unseenKeyNotice } from '../party/backup-key.ts';
import { SimulatedOfficial, officialClient, simulatedRoll, type ServerAccess } from '../simulate/official.ts';
import { randomScenario, readExample } from '../simulate/scenario.ts';
import { castVote } from '../simulate/voter.ts';

const SAMPLE = { id: 'sample', cards: 60, votes: 12, openForMs: 365 * 24 * 3600 * 1000 };

async function sampleStatus(office: SimulatedOfficial) {
  try {
    return await office.call(BOARD_ROUTES.status, office.params);
  } catch (error) {
    if (error instanceof RefusedError && error.refusal.refused === 'not-found') return undefined;
    throw error;
  }
}

const BELONG_TOGETHER =
  'A database and the folders of the parties belong together: go back to the pair that was used before, or begin with both empty.';
/** Longer than a party needs to get over a passing fault. */
const LASTING_FAULT_MS = 15_000;

/** Parties that know a sample election from another database refuse this one, and would be waited for in vain. */
function lastingFaultWatch(): (seen: Oversight) => void {
  let lastWell = Date.now();
  return ({ parties }) => {
    const faulty = parties.find(({ fault }) => fault !== null);
    if (!faulty) lastWell = Date.now();
    else if (Date.now() - lastWell > LASTING_FAULT_MS)
      fail('conflict', `The sample election is held up by ${faulty.name}. ${faulty.fault}\n${BELONG_TOGETHER}`);
  };
}

/** Does whatever is left to do, so that a start that was cut short is completed by the next. */
export async function ensureSample(server: ServerAccess, say: (line: string) => void): Promise<void> {
  const office = new SimulatedOfficial(server, SAMPLE.id);
  const before = await sampleStatus(office);
  if (before && (!before.sample || before.closedAt || before.ballots >= SAMPLE.votes)) return;

  say('Preparing the sample election: key ceremony, cards and some votes.');
  if (!before) {
    const definition = { ...(await readExample('association')), closesAt: toInstant(Date.now() + SAMPLE.openForMs) };
    await office.create(definition, simulatedRoll(definition, SAMPLE.cards), true);
  }
  const { status } = await office.cardsIssued(FIRST_ROLL, lastingFaultWatch());
  await office.open();

  const scenario = randomScenario({ ...status.manifest, version: 1 }, SAMPLE.votes, 'sample');
  for (let votes = status.ballots; votes < SAMPLE.votes;) {
    const cards = (await office.call(BOARD_ROUTES.sampleCards, office.params)).cards.slice(0, SAMPLE.votes - votes);
    if (cards.length === 0) return;
    await Promise.all(
      cards.map((card) => castVote(httpTransport(server.url), SAMPLE.id, card, scenario.choicesOf(card, votes++))),
    );
  }
}

/** `origin` is the address at which a browser reaches the server. */
export async function welcome(server: ServerAccess, origin: string): Promise<string> {
  const { token } = await officialClient(server)(ACCOUNT_ROUTES.setupToken, {});
  const sample = await sampleStatus(new SimulatedOfficial(server, SAMPLE.id));
  const links: [string, string][] = [
    ...(sample?.sample && !sample.closedAt
      ? [['Vote with a sample card', `/e/${SAMPLE.id}/samples`] as [string, string]]
      : []),
    sample ? ['The sample election', `/e/${SAMPLE.id}`] : ['The elections', '/'],
    token ? ['Dashboard (make your account)', setupPath(token)] : ['Dashboard', '/dashboard'],
  ];
  return ['', 'Tabella is ready.', '', ...links.map(([what, path]) => `  ${what.padEnd(31)}${origin}${path}`), ''].join(
    '\n',
  );
}

export async function remindOfKey(server: ServerAccess): Promise<void> {
  const { key, commands } = await officialClient(server)(BACKUP_ROUTES.list, {});
  if (key.unseen) console.log(unseenKeyNotice(commands));
}
