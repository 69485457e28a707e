/** A sample election for each way of voting, and the links that a newcomer follows. */
import { ACCOUNT_ROUTES, setupPath } from '@tabella/shared/api/account';
import { BACKUP_ROUTES } from '@tabella/shared/api/backups';
import { BOARD_ROUTES } from '@tabella/shared/api/board';
import { FIRST_ROLL, OFFICIAL_ROUTES, type Oversight } from '@tabella/shared/api/official';
import type { ElectionStatus } from '@tabella/shared/api/status';
import type { Definition } from '@tabella/shared/election/definition';
import { roleOf } from '@tabella/shared/election/manifest';
import { castingOf, traitsOf, type ByCasting, type CastingTerms } from '@tabella/shared/format/schemes';
import { fail, RefusedError } from '@tabella/shared/refusal';
import { toInstant } from '@tabella/shared/schema';
import { textIn } from '@tabella/shared/text';
import { httpTransport } from '@tabella/service/http-transport';
import { unseenKeyNotice } from '../party/backup-key.ts';
import { SimulatedOfficial, officialClient, simulatedRoll, type ServerAccess } from '../simulate/official.ts';
import { VOTERS } from '../simulate/run-election.ts';
import { randomScenario, readExample } from '../simulate/scenario.ts';

const SIZE = { cards: 60, votes: 12, openForMs: 365 * 24 * 3600 * 1000 };

interface Sample {
  readonly id: string;
  readonly terms: CastingTerms;
  /** Follows the title, in each of the example's languages. */
  readonly way: Readonly<Record<string, string>> & { readonly en: string };
}

/** In the order of their links. */
const SAMPLES: ByCasting<Sample> = {
  link: {
    id: 'sample-link',
    terms: { suite: 'ristretto255', casting: 'link' },
    way: { en: 'by link', de: 'per Link', fr: 'par lien', it: 'tramite link', es: 'por enlace' },
  },
  'return-codes': {
    id: 'sample',
    terms: { suite: 'ristretto255', casting: 'return-codes' },
    way: {
      en: 'with return codes',
      de: 'mit Prüfcodes',
      fr: 'avec codes de vérification',
      it: 'con codici di verifica',
      es: 'con códigos de verificación',
    },
  },
  'cast-or-audit': {
    id: 'sample-post-quantum',
    terms: { suite: 'post-quantum', casting: 'cast-or-audit' },
    way: { en: 'post-quantum', de: 'Post-Quanten', fr: 'post-quantique', it: 'post-quantistico', es: 'poscuántico' },
  },
};

async function definitionOf({ terms, way }: Sample): Promise<Definition> {
  const example = await readExample('association');
  const title = Object.fromEntries(
    example.languages.map((language) => [language, `${textIn(example.title, language)} (${way[language] ?? way.en})`]),
  );
  return { ...example, ...terms, title, closesAt: toInstant(Date.now() + SIZE.openForMs) };
}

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
      fail('conflict', `A sample election is held up by ${faulty.name}. ${faulty.fault}\n${BELONG_TOGETHER}`);
  };
}

async function completeSample(server: ServerAccess, sample: Sample, exists: boolean): Promise<void> {
  const office = new SimulatedOfficial(server, sample.id);
  if (!exists) {
    const definition = await definitionOf(sample);
    await office.create(definition, simulatedRoll(definition, SIZE.cards), true);
  }
  const { status } = await office.cardsIssued(FIRST_ROLL, lastingFaultWatch());
  await office.open();

  const vote = VOTERS[castingOf(status.manifest)];
  const scenario = randomScenario({ ...status.manifest, version: 1 }, SIZE.votes, sample.id);
  for (let votes = status.ballots; votes < SIZE.votes;) {
    const cards = (await office.call(BOARD_ROUTES.sampleCards, office.params)).cards.slice(0, SIZE.votes - votes);
    if (cards.length === 0) return;
    await Promise.all(
      cards.map((card) => vote(httpTransport(server.url), sample.id, card, scenario.choicesOf(card, votes++))),
    );
  }
}

const withStatus = (server: ServerAccess): Promise<{ sample: Sample; status: ElectionStatus | undefined }[]> =>
  Promise.all(
    Object.values(SAMPLES).map(async (sample) => ({
      sample,
      status: await sampleStatus(new SimulatedOfficial(server, sample.id)),
    })),
  );

/** Does whatever is left to do, so that a start that was cut short is completed by the next. */
export async function ensureSample(server: ServerAccess, say: (line: string) => void): Promise<void> {
  const { parties } = await officialClient(server)(OFFICIAL_ROUTES.installation, {});
  const hasAuditors = parties.some(({ id }) => roleOf(id) === 'auditor');
  const due = (await withStatus(server)).filter(({ sample, status }) =>
    status
      ? status.sample && !status.closedAt && status.ballots < SIZE.votes
      : hasAuditors || !traitsOf(sample.terms).hasAuditors,
  );
  if (due.length === 0) return;
  say('Preparing the sample elections: key ceremony, cards and some votes.');
  await Promise.all(due.map(({ sample, status }) => completeSample(server, sample, status !== undefined)));
}

/** `origin` is the address at which a browser reaches the server. */
export async function welcome(server: ServerAccess, origin: string): Promise<string> {
  const { token } = await officialClient(server)(ACCOUNT_ROUTES.setupToken, {});
  const open = (await withStatus(server)).filter(({ status }) => status?.sample && !status.closedAt);
  const links: [string, string][] = [
    ...open.map(({ sample: { id, way } }): [string, string] => [`Sample vote (${way.en})`, `/e/${id}/samples`]),
    ['The elections', '/'],
    token ? ['Dashboard (make your account)', setupPath(token)] : ['Dashboard', '/dashboard'],
  ];
  return ['', 'Tabella is ready.', '', ...links.map(([what, path]) => `  ${what.padEnd(33)}${origin}${path}`), ''].join(
    '\n',
  );
}

export async function remindOfKey(server: ServerAccess): Promise<void> {
  const { key, commands } = await officialClient(server)(BACKUP_ROUTES.list, {});
  if (key.unseen) console.log(unseenKeyNotice(commands));
}
