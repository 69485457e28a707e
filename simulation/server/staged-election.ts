/** An election by link on an installation in this process, with guardians whom a test brings in and sends away. */
import { SimulatedOfficial, simulatedRoll } from '@tabella/cli/simulate/official';
import { attend } from '@tabella/mixnet/core/visit/attend';
import { readInvitation } from '@tabella/mixnet/core/visit/invitation';
import { makeKeyFile, openKeyFile } from '@tabella/mixnet/core/visit/key-file';
import { transientMemory } from '@tabella/mixnet/core/visit/memory';
import { GuardianVisit } from '@tabella/mixnet/core/visit/visit';
import { backend } from '@tabella/native/backend';
import { GUARDIAN_OFFICE_ROUTES } from '@tabella/shared/api/guardians';
import { OFFICIAL_ROUTES } from '@tabella/shared/api/official';
import { LinkSession } from '@tabella/shared/casting/link/link-session';
import { utf8 } from '@tabella/shared/crypto/bytes';
import { seededRandom } from '@tabella/shared/crypto/random';
import { completeDefinition } from '@tabella/shared/election/definition-file';
import { inlineRunner } from '@tabella/shared/protocol/tasks';
import { accepted } from '@tabella/shared/refusal';

const PASSPHRASE = 'a passphrase for a test';
export const QUESTION = { id: 'sundays', kind: 'referendum', title: 'Should the garden open on Sundays?' };

export const linkDefinition = (rules = {}) =>
  accepted(
    completeDefinition({ title: 'Garden club', languages: ['en'], contests: [QUESTION], casting: 'link', ...rules }),
  );

export const inviteeOf = (name) => ({
  name,
  email: `${name.toLowerCase()}@example.org`,
  title: 'Garden club',
  language: 'en',
});

class Laptop {
  /** A test sets this to keep the guardian's shuffle from ever arriving. */
  stuck = false;
  /** And this, to lose its network. */
  offline = false;
  visit;

  constructor({ server, clock }, election, name) {
    const random = seededRandom('laptop', election, name);
    const send = (request) => {
      if (this.offline) return Promise.reject(new Error('no network'));
      return this.stuck && request.method === 'PUT' ? new Promise(() => undefined) : server.transport(request);
    };
    this.name = name;
    this.clock = clock;
    this.environment = {
      ...{ clock, random, backend, memory: transientMemory() },
      runner: inlineRunner({ backend, random }),
      connect: () => send,
      stretch: async (passphrase) => seededRandom('stretch', passphrase)(32),
    };
  }

  async makeKeyFile(link) {
    const { environment } = this;
    const invitation = await this.clock.until(readInvitation(link, environment));
    this.file = utf8((await makeKeyFile(invitation, PASSPHRASE, environment)).text);
  }

  /** Opens the key file, and says yes to every question until the page shows what is wanted. */
  async stayUntil(until) {
    const { environment, clock } = this;
    this.visit ??= await GuardianVisit.start(await openKeyFile(this.file, PASSPHRASE, environment), environment);
    return attend(this.visit, clock, { until });
  }

  async leave() {
    await this.clock.until(this.visit.leave());
    this.visit = undefined;
  }

  /** One whole visit. */
  async dropIn(until = ({ idle, stage }) => idle && stage !== 'reading' && stage !== 'connecting') {
    await this.clock.until(this.stayUntil(until), 120_000);
    await this.leave();
  }
}

export class StagedElection extends SimulatedOfficial {
  /** By the id of their invitation, which is their name in lower case. */
  laptops = {};
  /** Those that officials may download, in the roll's order. */
  printed = [];

  constructor(installation, id) {
    super(installation, id);
    this.installation = installation;
  }

  async invite(name, more = {}) {
    const params = { ...this.params, invitation: name.toLowerCase() };
    await this.call(GUARDIAN_OFFICE_ROUTES.invite, params, { ...inviteeOf(name), ...more });
    return (await this.call(GUARDIAN_OFFICE_ROUTES.link, params, {})).link;
  }

  async enrol(name, link = undefined) {
    const laptop = (this.laptops[name.toLowerCase()] = new Laptop(this.installation, this.id, name));
    await laptop.makeKeyFile(link ?? (await this.invite(name)));
    await laptop.dropIn(({ stage }) => stage === 'enrolled');
  }

  make({ rules = {}, voters = 6, sample = true, invitedGuardians = Object.keys(this.laptops) } = {}) {
    const definition = linkDefinition(rules);
    const roll = Array.isArray(voters) ? voters : simulatedRoll(definition, voters);
    const invited = invitedGuardians.length > 0 && { invitedGuardians };
    return this.call(OFFICIAL_ROUTES.create, {}, { id: this.id, definition, voters: roll, sample, ...invited });
  }

  /** The call on which all guardians make the keys and confirm the words. */
  async ceremony() {
    const laptops = Object.values(this.laptops);
    const allConfirmed = ({ election }) => election?.guardians.every(({ confirmedWords }) => confirmedWords);
    await this.installation.clock.until(Promise.all(laptops.map((laptop) => laptop.stayUntil(allConfirmed))), 120_000);
    for (const laptop of laptops) await laptop.leave();
  }

  /** From nothing to open voting. With no names, the installation's own guardians serve. */
  async prepare(names, options = {}) {
    for (const name of names) await this.enrol(name);
    await this.make(options);
    if (names.length > 0) {
      await this.ceremony();
      await this.call(OFFICIAL_ROUTES.consent, this.params, { subject: 'words' });
    }
    await this.cardsIssued();
    for await (const card of this.cards()) this.printed.push(card);
    await this.open();
    return this;
  }

  async guardians() {
    return (await this.call(GUARDIAN_OFFICE_ROUTES.list, this.params)).guardians;
  }

  async status() {
    return (await this.call(OFFICIAL_ROUTES.oversee, this.params)).status;
  }

  logIn({ startCode }) {
    return LinkSession.start(this.installation.device(), this.id, startCode);
  }

  /** Gives the receipt. Every contest must be a referendum. */
  async vote(card, answer = 'yes') {
    const session = await this.logIn(card);
    if (session.view().step === 'cast') await session.voteAgain();
    for (const { id } of session.view().contests) await session.choose(id, { kind: 'referendum', answer });
    return (await session.cast()).receipt;
  }
}
