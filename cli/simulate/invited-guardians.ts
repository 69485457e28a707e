/** An election's invited guardians: together on a call for the ceremony, away during the vote, and one by one for the count. */
import { OBJECTIONS } from '@tabella/mixnet/core/visit/texts';
import type { VisitView } from '@tabella/mixnet/core/visit/view';
import { GUARDIAN_OFFICE_ROUTES } from '@tabella/shared/api/guardians';
import { OFFICIAL_ROUTES, type Oversight } from '@tabella/shared/api/official';
import { sleep } from '@tabella/shared/clock';
import { fingerprintWords } from '@tabella/shared/election/fingerprint-words';
import { guardianId } from '@tabella/shared/election/manifest';
import { at, present } from '@tabella/shared/lists';
import { fail } from '@tabella/shared/refusal';
import { hasEnded, type SimulatedOfficial } from './official.ts';
import { SimulatedGuardian, type Laptop } from './visiting-guardian.ts';

const LOOK_EVERY_MS = 200;

export const hasConfirmed = ({ election }: VisitView): boolean =>
  election?.guardians.some(({ you, confirmedWords }) => you && confirmedWords) ?? false;

export class InvitedGuardians {
  /** Of their invitations, which are also those that they have in the election. */
  readonly ids: string[];
  /** Who came to count, once for each visit. */
  readonly countVisits: string[] = [];
  readonly #office: SimulatedOfficial;
  readonly #guardians: readonly SimulatedGuardian[];
  readonly #lost = new Set<string>();

  constructor(office: SimulatedOfficial, guardians: readonly SimulatedGuardian[]) {
    this.ids = guardians.map((_, index) => guardianId(index + 1));
    this.#office = office;
    this.#guardians = guardians;
  }

  /** One for each laptop, before the election is made. Each gets its link by hand, and enrols. */
  static async invite(office: SimulatedOfficial, laptops: readonly Laptop[]): Promise<InvitedGuardians> {
    const links: string[] = [];
    for (let number = 1; number <= laptops.length; number++) {
      const params = { ...office.params, invitation: guardianId(number) };
      const invitee = { name: `Guardian ${number}`, email: `guardian-${number}@example.invalid`, title: office.id };
      await office.call(GUARDIAN_OFFICE_ROUTES.invite, params, { ...invitee, language: 'en' });
      links.push((await office.call(GUARDIAN_OFFICE_ROUTES.link, params, {})).link);
    }
    const enrolled = laptops.map((laptop, index) => SimulatedGuardian.enrol(laptop, at(links, index)));
    return new InvitedGuardians(office, await Promise.all(enrolled));
  }

  get(id: string): SimulatedGuardian {
    return at(this.#guardians, this.ids.indexOf(id));
  }

  /** It never comes back. */
  lose(id: string): void {
    this.#lost.add(id);
  }

  /** Each stays until the keys are made. It confirms its words only if they are those that `readOut` gives. */
  compareWords(readOut: () => Promise<string>): Promise<VisitView[]> {
    const attendance = {
      until: (view: VisitView) => view.stage === 'stopped' || hasConfirmed(view),
      agrees: async (_question: unknown, { election }: VisitView) => election?.words.join(' ') === (await readOut()),
    };
    return Promise.all(this.#guardians.map((guardian) => guardian.visit(attendance)));
  }

  /** The official reads the words out, and confirms them for the registrar once all the guardians have. */
  async holdCeremony(watch?: (seen: Oversight) => void): Promise<void> {
    const office = this.#office;
    const words = office.keysMade(watch).then(({ status }) => wordsOf(status));
    const [views] = await Promise.all([this.compareWords(() => words), words]);
    if (!views.every(hasConfirmed)) fail('conflict', "The guardians' words are not the election's.");
    await office.call(OFFICIAL_ROUTES.consent, office.params, { subject: 'words' });
  }

  /** After the close. Whoever is awaited comes alone, does all that it can, and leaves. */
  async count(): Promise<void> {
    const { call, params, clock } = this.#office;
    while (!hasEnded(await call(OFFICIAL_ROUTES.oversee, params))) {
      const { guardians, visitsLeft } = await call(GUARDIAN_OFFICE_ROUTES.list, params);
      const next = guardians.find(({ id, awaitedFor }) => awaitedFor === 'count' && !this.#lost.has(id));
      if (!next) {
        await sleep(clock, LOOK_EVERY_MS);
        continue;
      }
      // While the server still checks a quorum's decryptions, a spare guardian may come, but the count does not wait for it.
      if (visitsLeft !== 0) this.countVisits.push(next.id);
      const view = await this.get(next.id).visit({ until: ({ idle, objection }) => idle || objection !== undefined });
      if (view.objection) fail('conflict', `${next.name} will not count. ${OBJECTIONS[view.objection].report}`);
    }
  }
}

export const wordsOf = ({ fingerprint }: Oversight['status']): string =>
  fingerprintWords(present(fingerprint, 'a fingerprint')).join(' ');
