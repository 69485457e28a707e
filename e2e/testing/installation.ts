import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startInstallation } from '@tabella/cli/local/installation';
import { SimulatedOfficial, officialClient, simulatedRoll } from '@tabella/cli/simulate/official';
import { castOnion } from '@tabella/cli/simulate/onion-voter';
import { downloadRecord } from '@tabella/cli/simulate/run-election';
import { readExample } from '@tabella/cli/simulate/scenario';
import { castVote, randomChoices } from '@tabella/cli/simulate/voter';
import { verifyAt } from '@tabella/cli/verify/verify-at';
import { integerSource, seededRandom } from '@tabella/shared/crypto/random';
import { completeDefinition } from '@tabella/shared/election/definition-file';
import { accepted } from '@tabella/shared/refusal';
import { httpTransport } from '@tabella/service/http-transport';

/**
 * Starts the server, the registrar and four guardians as real processes, from the build in dist/. `options` are those
 * of `startInstallation`: ask for fewer `guardians` where a test is not about them, since they are half of its cost.
 * One installation serves any number of elections: start it in `beforeAll`, `stop` it after.
 */
export async function startTestInstallation(options = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'tabella-test-'));
  // Starting threads is much of a small election's work. The tests of the commands use all cores.
  const envFor = (party) => ({ TABELLA_THREADS: '1', ...options.envFor?.(party) });
  const installation = await startInstallation({ folder, ...options, envFor });
  const transport = httpTransport(installation.url);
  let elections = 0;

  /** `definition` is the name of an example, or a definition as a file would hold it. `voters` is a number or a roll. */
  async function createElection({ definition: given = 'association', voters = 5, open = true, sample = false } = {}) {
    const definition = typeof given === 'string' ? await readExample(given) : accepted(completeDefinition(given));
    const office = new SimulatedOfficial(installation, `test-${++elections}`);
    await office.create(definition, Array.isArray(voters) ? voters : simulatedRoll(definition, voters), sample);
    const { status } = await office.cardsIssued();
    const cards = [];
    for await (const card of office.cards()) cards.push(card);
    if (open) await office.open();
    const below = integerSource(seededRandom('test choices'));

    return {
      id: office.id,
      params: office.params,
      office,
      definition,
      manifest: status.manifest,
      fingerprint: status.fingerprint,
      /** In the roll's order; voter ids count from "1". */
      cards,
      /** A whole vote, with every code compared. `choices` has one item for each contest of the card's style. */
      vote: (card, choices = randomChoices(definition, card, below)) =>
        (status.onions ? castOnion : castVote)(transport, office.id, card, choices),
      /** Closes voting, and gives the result. */
      count: async () => (await office.closeAndCount()).status.result,
      /** Downloads the record, and gives the verifier's report. */
      async verify() {
        const file = join(folder, `${office.id}.tar`);
        await downloadRecord(installation.url, office.id, file);
        return (await verifyAt(file)).report;
      },
    };
  }

  return {
    ...installation,
    folder,
    transport,
    /** A client with the API token. */
    call: officialClient(installation),
    createElection,
    async stop() {
      await installation.stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
