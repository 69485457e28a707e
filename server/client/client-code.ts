/** The server's check of its own files: those on disk against the build's list, and each election's against its pin. */
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fail } from '@tabella/shared/refusal';
import { differences, LIST_FILE, listOf, parseList, readClientFiles, releaseOf } from '@tabella/service/client-release';
import type { FileList } from '@tabella/service/client-release';
import { raiseAlarm } from '../alarms/alarms.ts';
import type { Services } from '../context.ts';
import type { Elections } from '../elections.ts';
import { Releases } from './releases.ts';

const CHECK_EVERY_MS = 60_000;
const MAX_NAMED = 5;

const named = (paths: readonly string[]): string =>
  paths.slice(0, MAX_NAMED).join(', ') + (paths.length > MAX_NAMED ? ` and ${paths.length - MAX_NAMED} more` : '');

/** The release that each election which is still under way pins, by the election's id. */
export async function pinsOf(elections: Elections): Promise<Map<string, string>> {
  const pins = new Map<string, string>();
  for (const { id, phase } of await elections.list()) {
    if (phase !== 'finished' && phase !== 'stopped')
      pins.set(id, (await elections.get(id)).board.state.manifest.clientRelease);
  }
  return pins;
}

export class ClientCode {
  readonly releases: Releases;
  readonly #services: Pick<Services, 'db' | 'log'>;
  readonly #folder: string;
  /** This server's own build, once it has been found whole. */
  #own: FileList | undefined;

  constructor(services: Pick<Services, 'db' | 'log'>, folder: string) {
    this.releases = new Releases(services.db);
    this.#services = services;
    this.#folder = folder;
  }

  /** What a new election pins. */
  get release(): string {
    return this.#own
      ? releaseOf(this.#own)
      : fail('unavailable', 'The pages are not built, or were changed since. Run "npm run build", or install again.');
  }

  /** A changed build is not used. The server runs on, since elections under way have their own copies. */
  async checkOwnFiles(): Promise<void> {
    const files = await readClientFiles(this.#folder);
    const built = this.#own ?? parseList(await readFile(join(this.#folder, LIST_FILE), 'utf8').catch(() => ''));
    const changed = built ? differences(built, listOf(files)) : [LIST_FILE];
    if (built && changed.length === 0) {
      if (!this.#own) await this.releases.keep(built, files);
      this.#own = built;
      return;
    }
    const message = `These files in ${this.#folder} are not as they were built: ${named(changed)}. They are sent to nobody. If this is no upgrade under way, find out who changed them.`;
    await raiseAlarm(this.#services, { kind: 'changed-files', subject: '' }, message);
  }

  async checkPins(pins: ReadonlyMap<string, string>): Promise<void> {
    for (const release of new Set(pins.values())) {
      const damage = await this.releases.damageTo(release);
      const message = `The database's copy of the pages that this election pins is changed or incomplete: ${named(damage)}. Nothing changed is sent. Starting a server with the release ${release} mends it.`;
      for (const [subject, pinned] of damage.length > 0 ? pins : []) {
        if (pinned === release) await raiseAlarm(this.#services, { kind: 'damaged-release', subject }, message);
      }
    }
  }

  /** Checks the pins now, and both at intervals, until the function that it returns is called. */
  watch(pins: () => Promise<ReadonlyMap<string, string>>, everyMs = CHECK_EVERY_MS): () => void {
    const failed = (error: unknown): void => this.#services.log.error({ error }, "Cannot check the client's files");
    const checkPins = (): Promise<void> =>
      pins()
        .then((found) => this.checkPins(found))
        .catch(failed);
    const timer = setInterval(() => void this.checkOwnFiles().catch(failed).then(checkPins), everyMs);
    void checkPins();
    return () => clearInterval(timer);
  }
}
