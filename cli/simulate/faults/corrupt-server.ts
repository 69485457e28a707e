/** Servers that are honest while people vote, and then try to have another box counted. */
import { join } from 'node:path';
import { BOARD_ROUTES } from '@tabella/shared/api/board';
import type { Transport } from '@tabella/shared/api/client';
import { PARTY_ROUTES } from '@tabella/shared/api/party';
import { ballotEntry, parseEntry } from '@tabella/shared/board/entries';
import type { Receipt } from '@tabella/shared/board/receipt';
import { toHex } from '@tabella/shared/crypto/bytes';
import { systemRandom } from '@tabella/shared/crypto/random';
import { mixersOf } from '@tabella/shared/election/manifest';
import { castingOf, castingTraitsOf } from '@tabella/shared/format/schemes';
import { at, present } from '@tabella/shared/lists';
import { accepted, messageOf, refuse } from '@tabella/shared/refusal';
import { httpTransport } from '@tabella/service/http-transport';
import { lastCheckpoint } from '../../party/last-checkpoint.ts';
import { VOTERS, type Vote } from '../run-election.ts';
import { FalseBoard } from './false-board.ts';
import { playParty } from './impostor.ts';
import {
  jsonAnswer,
  oneVoter,
  wrapLinks,
  type FaultSetup,
  type Halt,
  type SimulatedFault,
  type VoterAlarm,
} from './stage.ts';

export interface CorruptServer {
  /** All who must sign the box before it is counted: guardians and any auditors, or by link the registrar. */
  readonly witnesses: readonly string[];
  /** The honest board as it is now, less the entries that `drops` names. */
  copyBoard(drops?: (index: number) => boolean): Promise<FalseBoard>;
  /** Brings these witnesses up to date with the honest board, and then lets the real server tell them nothing more. */
  takeOver(witnesses: readonly string[]): Promise<void>;
}

export async function corruptServer(stage: FaultSetup): Promise<CorruptServer> {
  const { call, params } = stage.office;
  const server = await playParty(stage.installation, 'server');
  const { manifest, fingerprint } = await call(BOARD_ROUTES.status, params);
  const mixers = mixersOf(manifest.authorities).map(({ id }) => id);
  return {
    witnesses: castingTraitsOf(manifest).registrarIsWitness ? ['registrar'] : mixers,
    async copyBoard(drops) {
      const texts: string[] = [];
      for (let size = 1; texts.length < size;) {
        const page = await call(BOARD_ROUTES.entries, { ...params, from: texts.length });
        texts.push(...page.entries);
        size = page.size;
      }
      return new FalseBoard(stage, server, present(fingerprint, 'a fingerprint'), texts, drops);
    },
    async takeOver(witnesses) {
      const { entries: size } = await call(BOARD_ROUTES.status, params);
      for (const witness of witnesses) {
        await server.clientOf(witness)(PARTY_ROUTES.catchUp, params, { size });
        wrapLinks(stage, { to: witness }, () => Promise.reject(new Error('Cut off')));
      }
    },
  };
}

/** In one-machine mode the server speaks for the official, so it also waives the wait for a registrar that is no witness. */
export async function closeOn(
  board: FalseBoard,
  witnesses: readonly string[],
  byOfficial = true,
): Promise<VoterAlarm[]> {
  board.close(byOfficial);
  if (!witnesses.includes('registrar')) board.post({ type: 'consent', body: { subject: 'without-registrar' } });
  for (const witness of witnesses) board.showTo(witness);
  return (await Promise.all(witnesses.map((witness) => board.askToSign(witness)))).flat();
}

export type Forge = (
  server: CorruptServer,
  receipt: Receipt,
) => Promise<{ board: FalseBoard; evidence: Record<string, string> }>;

/** The server closes the board that `forge` makes from this receipt. */
export async function closeForged(
  server: CorruptServer,
  forge: Forge,
  receipt: Receipt,
  record: string,
): Promise<Halt> {
  await server.takeOver(server.witnesses);
  const { board, evidence } = await forge(server, receipt);
  const objections = await closeOn(board, server.witnesses);
  await board.writeRecord(record);
  return { objections, evidence };
}

export const dropBallot: Forge = async (server, receipt) => ({
  board: await server.copyBoard((index) => index === receipt.index),
  evidence: { 'receipt.json': `${JSON.stringify(receipt, null, 2)}\n` },
});

/** The server closes a board that `forge` makes from the receipt of a real vote. */
function misusingABallot(forge: Forge): SimulatedFault {
  return {
    leastVoters: oneVoter,
    async begin(stage) {
      const server = await corruptServer(stage);
      let receipt: Receipt | undefined;
      return {
        vote: (honest) => async (card, choices) => {
          const cast = await honest(card, choices);
          receipt ??= cast?.receipt;
          return cast;
        },
        close: (record) => closeForged(server, forge, present(receipt, 'a receipt'), record),
      };
    },
  };
}

/** It closes a board from which it has taken a ballot whose voter holds a receipt. */
export const droppedBallot = misusingABallot(dropBallot);

/** It adds a copy of a real ballot, under a card that the registrar never issued. */
export const extraBallot = misusingABallot(async (server, receipt) => {
  const board = await server.copyBoard();
  const real = accepted(parseEntry(receipt.entry));
  if (real.type !== 'ballot') throw new Error('A receipt holds a ballot');
  real.body.ballot.card = toHex(systemRandom(16));
  board.append(ballotEntry(real, real.body));
  return { board, evidence: {} };
});

const UNFINALISED = 'The ballot is on the board, and no quorum finalises it.';

/** A vote that too few guardians see. A voter who gets no answer gives up once the ballot is on the honest board. */
async function voteInVain({ installation, office }: FaultSetup, ...[card, choices]: Parameters<Vote>): Promise<void> {
  const ballots = async (): Promise<number> => (await office.call(BOARD_ROUTES.status, office.params)).ballots;
  const [server, before] = [httpTransport(installation.url), await ballots()];
  const transport: Transport = async (request) => {
    const answer = await server(request);
    return answer.status >= 500 && (await ballots()) > before
      ? jsonAnswer(refuse('conflict', UNFINALISED), 409)
      : answer;
  };
  const { manifest } = await office.call(BOARD_ROUTES.status, office.params);
  await VOTERS[castingOf(manifest)](transport, office.id, card, choices).catch((error: unknown) => {
    if (messageOf(error) !== UNFINALISED) throw error;
  });
}

/** It shows one ballot to half of the guardians, and has each half sign its own box. Then it tries to win one over. */
export const forkedBoard: SimulatedFault = {
  leastVoters: oneVoter,
  async begin(stage) {
    const server = await corruptServer(stage);
    const half = Math.ceil(server.witnesses.length / 2);
    const [told, untold] = [server.witnesses.slice(0, half), server.witnesses.slice(half)];
    let last: Parameters<Vote> | undefined;
    return {
      vote: (honest) => async (card, choices) => {
        if (last) return honest(card, choices);
        last = [card, choices];
        return undefined;
      },
      async close(record) {
        const without = await server.copyBoard();
        for (const guardian of untold) without.showTo(guardian);
        await voteInVain(stage, ...present(last, 'a voter'));
        await server.takeOver(server.witnesses);
        const published = await server.copyBoard();
        const objections = [...(await closeOn(published, told)), ...(await closeOn(without, untold))];
        for (const guardian of untold) published.showTo(guardian);
        for (const guardian of untold) objections.push(...(await published.askToSign(guardian)));
        await published.writeRecord(record);
        const witness = at(untold, 0);
        const checkpoint = await lastCheckpoint(join(stage.installation.folder, witness), stage.office.id);
        return { objections, evidence: { [`${witness}.checkpoint`]: checkpoint } };
      },
    };
  },
};

/** It closes long before the closing time, though no official asked. */
export const earlyClose: SimulatedFault = {
  async begin(stage) {
    const server = await corruptServer(stage);
    return {
      async close(record) {
        await server.takeOver(server.witnesses);
        const board = await server.copyBoard();
        const objections = await closeOn(board, server.witnesses, false);
        await board.writeRecord(record);
        return { objections, evidence: {} };
      },
    };
  },
};
