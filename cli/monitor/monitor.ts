/** `tabella monitor`: looks at a server from outside, as a voter's browser does, again and again. */
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { packagePath } from '@tabella/native/package-root';
import { BOARD_ROUTES } from '@tabella/shared/api/board';
import { createClient } from '@tabella/shared/api/client';
import { integerSource, systemRandom } from '@tabella/shared/crypto/random';
import { inGroupsOfFour } from '@tabella/shared/election/election';
import { guardiansVisit } from '@tabella/shared/election/manifest';
import { fail, messageOf } from '@tabella/shared/refusal';
import { Id } from '@tabella/shared/schema';
import { listOf, readClientFiles, releaseOf, type FileList } from '@tabella/service/client-release';
import { makeFolderDurably, writeDurably } from '@tabella/service/durable-file';
import { commandLine, progress, UsageError, type Report } from '../output.ts';
import { downloadRecord } from '../simulate/run-election.ts';
import { newBrowser } from './browse.ts';
import { checkBoard, describeRestoration, type SeenBoard } from './check-board.ts';
import { checkCode, checkUnpinnedPage, GUARDIAN_PAGES, HOME_PAGE } from './check-code.ts';
import { findingOf, mayPass, type MonitorFinding } from './finding.ts';
import { Memory } from './memory.ts';

export interface MonitorOptions {
  readonly once?: boolean;
  /** The mean pause, in seconds. */
  readonly every: number;
  readonly state?: string;
  readonly release?: readonly string[];
  readonly against?: readonly string[];
  readonly fingerprint?: string | undefined;
}

interface Watch {
  readonly origin: string;
  /** Without one, every election that the server lists or once listed. */
  readonly election: string | undefined;
  readonly fingerprint: string | undefined;
  readonly built: ReadonlyMap<string, FileList>;
  readonly memory: Memory;
}

interface Watched extends Pick<SeenBoard, 'fingerprint' | 'witnessed' | 'restorations'> {
  readonly id: string;
  readonly release: string;
  readonly entries: number;
  readonly code: boolean;
  readonly guardiansVisit: boolean;
}

interface Round {
  readonly elections: Watched[];
  readonly failures: MonitorFinding[];
}

/** After so many rounds in a row, an outage or a shorter board is no longer passing. */
const PATIENCE_ROUNDS = 10;

/** The record and a checkpoint that it does not extend convince a stranger; a proof that fails here does not. */
async function withEvidenceKept({ origin, memory }: Watch, fork: MonitorFinding): Promise<MonitorFinding> {
  const [older] = fork.evidence ?? [];
  if (!memory.folder || !fork.election || !older) return fork;
  const folder = join(memory.folder, `fork-${fork.election}-${Date.now()}`);
  const [record, checkpoint] = [join(folder, 'record.tar'), join(folder, 'earlier.checkpoint')];
  makeFolderDurably(folder);
  writeDurably(checkpoint, older);
  const hint = await downloadRecord(origin, fork.election, record).then(
    () => `Anyone can check it: ${commandLine('tabella', 'verify', record, '--against', checkpoint)}`,
    (error: unknown) => `The earlier checkpoint is in ${checkpoint}. The record was withheld: ${messageOf(error)}`,
  );
  return { ...fork, message: `${fork.message} ${hint}` };
}

async function lookAt(watch: Watch, id: string, withCode: boolean, round: Round): Promise<void> {
  const browser = newBrowser(watch.origin);
  const seen = await checkBoard(createClient(browser.transport), id, watch.memory.of(id));
  const { manifest, fingerprint, size: entries, witnessed, restorations, findings } = seen;
  // A board that the registrar has yet to cosign is one that the server must stand by all the same.
  if (findings.every(({ check }) => check === 'witness')) watch.memory.advance(id, seen.checkpoint);
  for (const found of findings) round.failures.push(await withEvidenceKept(watch, found));
  if (watch.fingerprint && watch.fingerprint !== fingerprint)
    round.failures.push({ check: 'manifest', election: id, message: 'The election has another fingerprint.' });
  // Another browser, since no voter's asks for a board before it asks for a page.
  if (withCode) round.failures.push(...(await checkCode(newBrowser(watch.origin), manifest, watch.built)));
  round.elections.push({
    id,
    fingerprint,
    release: manifest.clientRelease,
    entries,
    witnessed,
    code: withCode,
    guardiansVisit: guardiansVisit(manifest),
    restorations,
  });
}

/** For each election, whether to check its code too. Nobody votes in one that has ended, whose release may be old. */
async function electionsOf({ origin, election, memory }: Watch): Promise<Map<string, boolean>> {
  if (election) return new Map([[election, true]]);
  const { elections } = await createClient(newBrowser(origin).transport)(BOARD_ROUTES.elections, {});
  return new Map([
    ...memory.elections.map((id) => [id, true] as const),
    ...elections.map(({ id, phase }) => [id, phase !== 'finished' && phase !== 'stopped'] as const),
  ]);
}

async function oneRound(watch: Watch): Promise<Round> {
  const round: Round = { elections: [], failures: [] };
  const note = (id: string | null) => (error: unknown) => void round.failures.push(findingOf(error, id));
  const elections = await electionsOf(watch).catch(note(null));
  for (const [id, withCode] of elections ?? []) await lookAt(watch, id, withCode, round).catch(note(id));
  const wholeServer = elections && !watch.election;
  const invites = wholeServer || round.elections.some((each) => each.guardiansVisit);
  for (const page of [...(wholeServer ? [HOME_PAGE] : []), ...(invites ? GUARDIAN_PAGES : [])])
    round.failures.push(
      ...((await checkUnpinnedPage(newBrowser(watch.origin), page, watch.built).catch(note(null))) ?? []),
    );
  return round;
}

/** Exponential, so that the time since the last visit says nothing about the next. */
function pauseMs(meanSeconds: number): number {
  const uniform = (1 + integerSource(systemRandom, 1)(2 ** 32)) / 2 ** 32;
  return -1000 * meanSeconds * Math.log(uniform);
}

const describe = ({ election, message }: MonitorFinding): string => (election ? `${election}: ${message}` : message);

async function keepWatching(watch: Watch, everySeconds: number): Promise<Round> {
  const stopping = new AbortController();
  const stop = (): void => stopping.abort();
  process.once('SIGINT', stop).once('SIGTERM', stop);
  for (let troubled = 0; ;) {
    const round = await oneRound(watch);
    const said = round.failures.map(describe).join(' ') || `All is well in ${round.elections.length} election(s).`;
    const restored = round.elections.flatMap(({ id, restorations }) => (restorations.length > 0 ? [id] : []));
    const since = restored.length > 0 ? ` Restored from a backup, with a loss of ballots: ${restored.join(', ')}.` : '';
    progress(`${new Date().toISOString()} ${said}${since}`);
    troubled = round.failures.length > 0 ? troubled + 1 : 0;
    if (!round.failures.every(mayPass) || troubled === PATIENCE_ROUNDS) stop();
    await setTimeout(pauseMs(everySeconds), undefined, { signal: stopping.signal }).catch(() => undefined);
    if (!stopping.signal.aborted) continue;
    process.off('SIGINT', stop).off('SIGTERM', stop);
    return round;
  }
}

/** From the files themselves, whatever the list beside them says. */
async function builtRelease(folder: string): Promise<[string, FileList]> {
  const list = listOf(await readClientFiles(folder));
  if (!list.has('voter/index.html'))
    fail('not-found', `${folder} holds no built client. Run "npm run build", and give that checkout's dist/client.`);
  return [releaseOf(list), list];
}

function electionIn({ href, pathname }: URL): string | undefined {
  if (pathname === '/') return undefined;
  const election = Id.safeParse(/^\/(?:vote|e)\/([^/]+)/.exec(pathname)?.[1]).data;
  if (election === undefined) throw new UsageError(`${href} is neither a server's address nor an election's page.`);
  return election;
}

function reportOf({ elections, failures }: Round): Report {
  const lines = elections.flatMap(({ id, fingerprint, release, entries, witnessed, code, restorations }) => [
    `Election:     ${id}, with ${entries} entries`,
    `Fingerprint:  ${fingerprint ? inGroupsOfFour(fingerprint) : 'none yet'}`,
    ...(witnessed === null ? [] : [`Cosigned:     ${witnessed} entries, by the registrar`]),
    `Release:      ${release}${code ? '' : ' (it has ended, so its pages were not fetched)'}`,
    ...restorations.map((restoration) => `Restored:     ${describeRestoration(restoration)}`),
    '',
  ]);
  const ok = failures.length === 0;
  const verdict =
    elections.length > 0 ? 'Nothing was found. Compare the fingerprint with a card.' : 'The server lists no election.';
  const text = [...lines, ...(ok ? [verdict] : failures.map((failure) => `FAILED  ${describe(failure)}`))];
  return { ok, json: { ok, failures, elections }, text: text.join('\n') };
}

export async function monitor(address: string, options: MonitorOptions): Promise<Report> {
  const url = new URL(address);
  const [election, { fingerprint }] = [electionIn(url), options];
  if (fingerprint && !election) throw new UsageError("--fingerprint needs the address of one election's page.");
  const built = new Map(await Promise.all((options.release ?? [packagePath('dist', 'client')]).map(builtRelease)));
  const memory = await Memory.open(options.state, options.against ?? [], election);
  const watch = { origin: url.origin, election, fingerprint, built, memory };
  return reportOf(await (options.once ? oneRound(watch) : keepWatching(watch, options.every)));
}
