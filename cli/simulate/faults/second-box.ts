/** A corrupt server and registrar have the box counted, and then want it counted less one ballot, which would show that vote. */
import { OBJECTIONS } from '@tabella/mixnet/core/visit/texts';
import { BOARD_ROUTES } from '@tabella/shared/api/board';
import { present } from '@tabella/shared/lists';
import { corruptServer } from './corrupt-server.ts';
import type { FalseBoard } from './false-board.ts';
import { playParty } from './impostor.ts';
import { oneVoter, type FaultSetup, type SimulatedFault, type VoterAlarm } from './stage.ts';

/** The counted board up to its close, less its last ballot, with a box that the registrar names too. */
async function boardLessOneBallot(stage: FaultSetup): Promise<FalseBoard> {
  const server = await corruptServer(stage);
  const { entries } = await server.copyBoard();
  const closed = entries.findIndex(({ type }) => type === 'closed');
  const victim = entries.findLastIndex(({ type }) => type === 'ballot');
  const board = await server.copyBoard((index) => index === victim || index >= closed);
  board.close();
  await board.nameBox(await playParty(stage.installation, 'registrar'));
  return board;
}

export const secondBox: SimulatedFault = {
  leastVoters: oneVoter,
  guardians: 'away',
  async begin(stage) {
    const { office } = stage;
    const guardians = present(stage.guardians, 'invited guardians');
    return {
      async close(record) {
        const { latest } = await office.call(BOARD_ROUTES.checkpoints, office.params);
        // The others are awaited until the result is posted, and must not come: they are to meet only the second box.
        const { manifest } = await office.call(BOARD_ROUTES.status, office.params);
        for (const id of guardians.ids.slice(manifest.quorum)) guardians.lose(id);
        await office.closeAndCount(undefined, guardians);
        const board = await boardLessOneBallot(stage);
        const objections: VoterAlarm[] = [];
        for (const id of guardians.ids) {
          board.showTo(id);
          const { objection } = await guardians
            .get(id)
            .visit({ until: (view) => view.objection !== undefined || board.boxSigners.includes(id) });
          if (objection) objections.push({ party: id, message: OBJECTIONS[objection].report });
        }
        await board.writeRecord(record);
        return { objections, evidence: { 'first-box.checkpoint': latest } };
      },
    };
  },
};
