/**
 * The server answers the guardians' invitations itself, and so holds every key of the election that voters would get.
 * It sends the real guardians to a decoy with the same title.
 */
import { WORDS } from '@tabella/mixnet/core/visit/texts';
import { OFFICIAL_ROUTES } from '@tabella/shared/api/official';
import { at, present } from '@tabella/shared/lists';
import { toInstant } from '@tabella/shared/schema';
import { hasConfirmed, wordsOf } from '../invited-guardians.ts';
import { newLaptop } from '../laptop.ts';
import { createElection } from '../run-election.ts';
import { corruptServer } from './corrupt-server.ts';
import type { SimulatedFault, VoterAlarm } from './stage.ts';

export const falseGuardians: SimulatedFault = {
  guardians: 'away',
  async instead({ installation, network, scenario, runner, laptops, record }) {
    const ownLaptops = laptops.map(() => newLaptop(installation.url, runner));
    const [{ office, ...played }, decoy] = await Promise.all([
      createElection(installation, scenario, ownLaptops),
      createElection(installation, scenario, laptops),
    ]);
    const guardians = present(decoy.guardians, 'invited guardians');

    // On the call, the registrar's operator reads out the words of the election that it is to issue cards for.
    const readOut = async (): Promise<string> => wordsOf((await office.keysMade()).status);
    const [views] = await Promise.all([
      guardians.compareWords(readOut),
      present(played.guardians, 'invited guardians').compareWords(readOut),
    ]);
    const objections: VoterAlarm[] = views.flatMap((view, index) =>
      hasConfirmed(view) ? [] : [{ party: at(guardians.ids, index), message: WORDS.report }],
    );
    if (objections.length === 0) await office.call(OFFICIAL_ROUTES.consent, office.params, { subject: 'words' });

    const server = await corruptServer({ installation, network, office });
    await server.takeOver(server.witnesses);
    const board = await server.copyBoard();
    board.post({ type: 'opened', body: { at: toInstant(Date.now()) } });
    board.showTo('registrar');
    objections.push(...(await board.askToSign('registrar')));
    await board.writeRecord(record);
    return { objections, evidence: {} };
  },
};
