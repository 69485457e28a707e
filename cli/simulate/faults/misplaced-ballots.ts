/** Servers that try to have a ballot by link counted that is not its voter's last one in time. */
import { BOARD_ROUTES } from '@tabella/shared/api/board';
import type { Transport } from '@tabella/shared/api/client';
import { LINK_ROUTES, WITNESS_ROUTES } from '@tabella/shared/api/link';
import { ballotEntry } from '@tabella/shared/board/entries';
import type { Receipt } from '@tabella/shared/board/receipt';
import { lockMessage } from '@tabella/shared/casting/link/ballot';
import { toBase64Url } from '@tabella/shared/crypto/bytes';
import { LinkBallot, trackerOf } from '@tabella/shared/format/ballots';
import { at, present } from '@tabella/shared/lists';
import { isRefusal, refuse } from '@tabella/shared/refusal';
import { httpTransport } from '@tabella/service/http-transport';
import { castByLinkOn } from '../link-voter.ts';
import type { Vote } from '../run-election.ts';
import { newDevice, otherChoices } from '../voter.ts';
import { closeForged, closeOn, corruptServer, dropBallot, type Forge } from './corrupt-server.ts';
import { playParty } from './impostor.ts';
import { isCallOf, jsonAnswer, oneVoter, textOf, type FaultSetup, type SimulatedFault } from './stage.ts';

/** The first voter votes for something else, and then thinks better. `forge` gets the receipt of one of the two. */
function misusingAChain(which: 'earlier' | 'last', forge: Forge): SimulatedFault {
  return {
    leastVoters: oneVoter,
    votesAgain: true,
    async begin(stage) {
      const server = await corruptServer(stage);
      const { manifest } = await stage.office.call(BOARD_ROUTES.status, stage.office.params);
      let voters = 0;
      let receipt: Receipt | undefined;
      return {
        vote: (honest) => async (card, choices) => {
          if (voters++ > 0) return honest(card, choices);
          const earlier = await honest(card, otherChoices(manifest, card, choices));
          const last = await honest(card, choices);
          receipt = { earlier, last }[which]?.receipt;
          return last;
        },
        close: (record) => closeForged(server, forge, present(receipt, 'a receipt'), record),
      };
    },
  };
}

/** It appends the earlier ballot again, with the lock that it once got, so that it would be the last. */
export const replayedBallot = misusingAChain('earlier', async (server, receipt) => {
  const board = await server.copyBoard();
  board.append(receipt.entry);
  return { board, evidence: {} };
});

/** It takes the last ballot off the board, so that the earlier one would count. */
export const droppedLastBallot = misusingAChain('last', dropBallot);

/** The server lets a voter log in and vote as if it were still open, and keeps the ballot. */
async function ballotOf(
  { installation, office }: FaultSetup,
  ...[card, choices]: Parameters<Vote>
): Promise<LinkBallot> {
  const server = httpTransport(installation.url);
  let ballot: LinkBallot | undefined;
  const transport: Transport = async (request) => {
    if (!isCallOf(LINK_ROUTES.cast, request)) return server(request);
    ballot = LinkBallot.parse(JSON.parse(textOf(request)));
    return jsonAnswer(refuse('forbidden', 'The server keeps the ballot.'), 403);
  };
  await castByLinkOn(newDevice(transport), office.id, card, choices).catch((error: unknown) => {
    if (!ballot) throw error;
  });
  return present(ballot, 'a ballot');
}

/** It takes a ballot after the registrar has named the box, and publishes a board on which that stands before the close. */
export const lateBallot: SimulatedFault = {
  leastVoters: oneVoter,
  async begin(stage) {
    const { call, params } = stage.office;
    const [server, impostor] = [await corruptServer(stage), await playParty(stage.installation, 'server')];
    let late: Parameters<Vote> | undefined;
    return {
      vote: (honest) => async (card, choices) => {
        if (late) return honest(card, choices);
        late = [card, choices];
        return undefined;
      },
      async close(record) {
        await server.takeOver(server.witnesses);
        const inTime = await server.copyBoard();
        const objections = await closeOn(inTime, server.witnesses);

        const ballot = await ballotOf(stage, ...present(late, 'a voter'));
        const asked = { size: inTime.entries.length, ballots: [ballot] };
        const answer = at((await impostor.clientOf('registrar')(WITNESS_ROUTES.lock, params, asked)).locks, 0);
        if (isRefusal(answer)) objections.push({ party: 'registrar', message: answer.message });

        const status = await call(BOARD_ROUTES.status, params);
        const fingerprint = present(status.fingerprint, 'a fingerprint');
        const message = lockMessage(fingerprint, ballot.card, trackerOf(fingerprint, ballot));
        const lock = isRefusal(answer) ? toBase64Url(impostor.identity.ed25519.sign(message)) : answer.lock;
        const published = await server.copyBoard();
        published.append(ballotEntry(status.manifest, { ballot, lock }));
        published.close();
        await published.writeRecord(record);
        return { objections, evidence: {} };
      },
    };
  },
};
