import { backend } from '@tabella/native/backend';
import { systemRandom } from '@tabella/shared/crypto/random';
import type { Definition } from '@tabella/shared/election/definition';
import { range } from '@tabella/shared/lists';
import { inlineRunner } from '@tabella/shared/protocol/tasks';
import { InvitedGuardians } from '../simulate/invited-guardians.ts';
import { newLaptop } from '../simulate/laptop.ts';
import { SimulatedOfficial, simulatedRoll, type ServerAccess } from '../simulate/official.ts';

const INVITED_GUARDIANS = 3;

/**
 * Open, and with its guardians gone home. The links are letters, so that the benchmark can read them. Each voter has an
 * address all the same, so the registrar queues a notice of each ballot; with no mail server, none leaves.
 */
export async function openByLink(
  server: ServerAccess,
  id: string,
  definition: Definition,
  voters: number,
): Promise<SimulatedOfficial> {
  const office = new SimulatedOfficial(server, id);
  const runner = inlineRunner({ backend, random: systemRandom });
  const laptops = range(INVITED_GUARDIANS).map(() => newLaptop(server.url, runner));
  const guardians = await InvitedGuardians.invite(office, laptops);
  const roll = simulatedRoll(definition, voters).map((voter) => ({ ...voter, email: `${voter.id}@example.invalid` }));
  await office.create({ ...definition, casting: 'link', delivery: 'print' }, roll, false, guardians.ids);
  await guardians.holdCeremony();
  await office.cardsIssued();
  await office.open();
  return office;
}
