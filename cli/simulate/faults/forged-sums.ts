/** A voter's device forges a ballot that would count for more than its card. When that is refused, others help it along. */
import { backend } from '@tabella/native/backend';
import { BOARD_ROUTES } from '@tabella/shared/api/board';
import { createClient, withHeaders } from '@tabella/shared/api/client';
import { LINK_ROUTES, WITNESS_ROUTES } from '@tabella/shared/api/link';
import { ballotEntry } from '@tabella/shared/board/entries';
import { lockMessage } from '@tabella/shared/casting/link/ballot';
import { linkElectionOf } from '@tabella/shared/casting/link/cast-ballots';
import { ballotOfValues } from '@tabella/shared/casting/link/forged-ballot';
import { blankChoice, marksOf } from '@tabella/shared/contests/contest';
import { toBase64Url } from '@tabella/shared/crypto/bytes';
import { systemRandom } from '@tabella/shared/crypto/random';
import { contestsOfStyle } from '@tabella/shared/election/definition';
import { mixersOf } from '@tabella/shared/election/manifest';
import { startSecrets } from '@tabella/shared/election/typed-codes';
import { trackerOf, type LinkBallot } from '@tabella/shared/format/ballots';
import type { PrintedCard } from '@tabella/shared/format/cards';
import { weighingOf } from '@tabella/shared/format/weighing';
import { at } from '@tabella/shared/lists';
import { accepted, fail, isRefusal, RefusedError } from '@tabella/shared/refusal';
import type { ElGamalElection } from '@tabella/shared/tally/shuffle/election';
import { styleOf } from '@tabella/shared/tally/shuffle/layout';
import { packMarks } from '@tabella/shared/tally/shuffle/packed-marks';
import { bitsOfMarks } from '@tabella/shared/tally/sum/bits';
import { logInWith, type LoggedInCard } from '@tabella/shared/voting/log-in';
import { httpTransport } from '@tabella/service/http-transport';
import { corruptServer, type CorruptServer } from './corrupt-server.ts';
import { playParty } from './impostor.ts';
import { oneVoter, type FaultSetup, type Halt, type SimulatedFault, type VoterAlarm } from './stage.ts';

type Login = LoggedInCard<ElGamalElection>;

/** Blank, but for `times` votes for the first option of each summed contest. */
function forge({ election, voter }: Login, times: number): LinkBallot {
  const values = styleOf(election.layout, voter.card.style).contests.flatMap<number | Uint8Array>(
    ({ contest, bits }) => {
      const marks = accepted(marksOf(contest, blankChoice(contest)));
      if (!bits) return packMarks(election.suite.group, contest, marks);
      const fields = marks.fields.with(0, [0, ...at(marks.fields, 0).slice(0, -1)]);
      const [blank, once] = [bitsOfMarks(contest, marks), bitsOfMarks(contest, { ...marks, fields })];
      // This keeps every sum that a vote has, so only the proof that each number is a bit can stop it.
      return blank.map((bit, index) => bit + times * (at(once, index) - bit));
    },
  );
  return ballotOfValues(election, voter, values, systemRandom);
}

/** The honest server, and then the honest registrar, are offered the ballot. */
async function offer(stage: FaultSetup, login: Login, ballot: LinkBallot, size: number): Promise<VoterAlarm[]> {
  const { installation, office } = stage;
  const objections: VoterAlarm[] = [];
  const authorized = withHeaders(httpTransport(installation.url), () => ({ authorization: `Bearer ${login.session}` }));
  await createClient(authorized)(LINK_ROUTES.cast, office.params, ballot).catch((error: unknown) => {
    if (!(error instanceof RefusedError)) throw error;
    objections.push({ party: 'server', message: error.message });
  });
  const registrar = (await playParty(installation, 'server')).clientOf('registrar');
  const answer = at((await registrar(WITNESS_ROUTES.lock, office.params, { size, ballots: [ballot] })).locks, 0);
  return isRefusal(answer) ? [...objections, { party: 'registrar', message: answer.message }] : objections;
}

async function closeWithForgery(
  stage: FaultSetup,
  server: CorruptServer,
  { card, times, record }: { card: PrintedCard; times: number; record: string },
): Promise<Halt> {
  const { installation, office } = stage;
  const connection = { transport: httpTransport(installation.url), backend, random: systemRandom };
  const login = await logInWith(linkElectionOf, connection, office.id, startSecrets(office.id, card.startCode));
  const [{ manifest, fingerprint }, ballot] = [login.election, forge(login, times)];
  const guardians = mixersOf(manifest.authorities).map(({ id }) => id);
  await server.takeOver(guardians);
  const board = await server.copyBoard();
  const refusals = await offer(stage, login, ballot, board.entries.length);

  const registrar = await playParty(installation, 'registrar');
  const lock = toBase64Url(
    registrar.identity.ed25519.sign(lockMessage(fingerprint, ballot.card, trackerOf(fingerprint, ballot))),
  );
  board.append(ballotEntry(manifest, { ballot, lock }));
  board.close();
  await board.nameBox(registrar);
  for (const guardian of guardians) board.showTo(guardian);
  const objections = [...refusals, ...(await Promise.all(guardians.map((id) => board.askToSign(id)))).flat()];
  await board.writeRecord(record);
  return { objections, evidence: {} };
}

function countingTimes(times: number): SimulatedFault {
  return {
    leastVoters: oneVoter,
    guardians: 'services',
    needsSums: true,
    async begin(stage) {
      const server = await corruptServer(stage);
      const { manifest } = await stage.office.call(BOARD_ROUTES.status, stage.office.params);
      const canForge = ({ style }: PrintedCard): boolean =>
        contestsOfStyle(manifest, style).some((contest) => weighingOf(manifest, contest) === 'sums');
      let forger: PrintedCard | undefined;
      return {
        vote: (honest) => async (card, choices) => {
          if (forger || !canForge(card)) return honest(card, choices);
          forger = card;
          return undefined;
        },
        close(record) {
          const card = forger ?? fail('conflict', 'None of these voters has a contest that is summed. Let more vote.');
          return closeWithForgery(stage, server, { card, times, record });
        },
      };
    },
  };
}

export const forgedWeight = countingTimes(100);
export const bitOfTwo = countingTimes(2);
