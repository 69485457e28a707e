/** What a guardian with a laptop does, as a program. It runs the same visit as the guardian's page. */
import { attend, type Attendance } from '@tabella/mixnet/core/visit/attend';
import type { VisitEnvironment } from '@tabella/mixnet/core/visit/environment';
import { readInvitation } from '@tabella/mixnet/core/visit/invitation';
import { makeKeyFile, openKeyFile } from '@tabella/mixnet/core/visit/key-file';
import type { VisitView } from '@tabella/mixnet/core/visit/view';
import { GuardianVisit } from '@tabella/mixnet/core/visit/visit';
import type { Receipt } from '@tabella/shared/board/receipt';
import { toBase64Url, utf8 } from '@tabella/shared/crypto/bytes';
import { fail } from '@tabella/shared/refusal';
import { STALLED_MS } from './official.ts';
import { persistently } from './voter.ts';

const MOST_TRIES = 600;

/** Runs `use` in a newly opened page. A laptop that crashes meanwhile runs it again. */
export type Laptop = <T>(use: (environment: VisitEnvironment) => Promise<T>) => Promise<T>;

/** All that a guardian keeps between visits, apart from the laptop's notes. */
export interface SavedKey {
  readonly file: string;
  readonly passphrase: string;
}

export class SimulatedGuardian {
  readonly saved: SavedKey;
  readonly #laptop: Laptop;

  constructor(laptop: Laptop, saved: SavedKey) {
    this.#laptop = laptop;
    this.saved = saved;
  }

  /** Answers an invitation: makes a key file, and proves that it opens. */
  static async enrol(laptop: Laptop, link: string): Promise<SimulatedGuardian> {
    const guardian = await laptop(async (environment) => {
      const patience = { clock: environment.clock, mostTries: MOST_TRIES };
      const invitation = await persistently(patience, () => readInvitation(link, environment));
      const passphrase = toBase64Url(environment.random(16));
      const { text } = await makeKeyFile(invitation, passphrase, environment);
      return new SimulatedGuardian(laptop, { file: text, passphrase });
    });
    await guardian.visit({ until: ({ stage }) => stage !== 'connecting' });
    return guardian;
  }

  /** Opens the page and the key file, stays as `attendance` says, and closes the page. Gives what it showed last. */
  visit({ until, ...attendance }: Attendance, receipts: Receipt[] = []): Promise<VisitView> {
    return this.#laptop(async (environment) => {
      const { clock } = environment;
      const key = await openKeyFile(utf8(this.saved.file), this.saved.passphrase, environment);
      const visit = await GuardianVisit.start(key, environment, receipts);
      let moved = { checked: 0, at: clock.elapsed() };
      function isOver(view: VisitView): boolean {
        const { entries, activity, name, fault, trouble } = view;
        if (activity || entries.checked !== moved.checked) moved = { checked: entries.checked, at: clock.elapsed() };
        if (clock.elapsed() - moved.at > STALLED_MS)
          fail('unavailable', `${name} gave up waiting. ${fault ?? trouble?.kind ?? ''}`.trim());
        return until(view);
      }
      return attend(visit, clock, { ...attendance, until: isOver }).finally(() => visit.leave());
    });
  }
}
