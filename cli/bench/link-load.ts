/** Complete votes by link a second: login, session and ballot, each a request of its own. */
import { backend } from '@tabella/native/backend';
import type { Transport } from '@tabella/shared/api/client';
import { LINK_ROUTES } from '@tabella/shared/api/link';
import { MAIL_ROUTES } from '@tabella/shared/api/mail';
import { checkReceipt, type Receipt } from '@tabella/shared/board/receipt';
import { makeBallot } from '@tabella/shared/casting/link/ballot';
import { linkElectionOf } from '@tabella/shared/casting/link/cast-ballots';
import { marksOf, randomChoice } from '@tabella/shared/contests/contest';
import { toBase64Url } from '@tabella/shared/crypto/bytes';
import { integerSource, systemRandom } from '@tabella/shared/crypto/random';
import { startSecrets } from '@tabella/shared/election/typed-codes';
import { trackerOf, type LinkBallot } from '@tabella/shared/format/ballots';
import { accepted, isRefusal } from '@tabella/shared/refusal';
import type { ElGamalElection } from '@tabella/shared/tally/shuffle/election';
import { logInWith, type LoggedInCard } from '@tabella/shared/voting/log-in';
import { httpTransport } from '@tabella/service/http-transport';
import { readExample } from '../simulate/scenario.ts';
import { inCrowd } from '../simulate/voter.ts';
import { prefixed, type Benchmark } from './benchmark.ts';
import { logInAgain, timeCrowd, VOTERS_AT_ONCE } from './crowd.ts';
import { openByLink } from './link-election.ts';
import { withServices, type Rig } from './rig.ts';

const VOTES = { full: 5000, quick: 10 };

interface WaitingVoter {
  readonly token: string;
  readonly login: LoggedInCard<ElGamalElection>;
  readonly ballot: LinkBallot;
}

async function prepareVoters(
  { installation, office, show }: Pick<Rig, 'installation' | 'office' | 'show'>,
  count: number,
): Promise<WaitingVoter[]> {
  const connection = { transport: httpTransport(installation.url), backend, random: systemRandom };
  const below = integerSource(systemRandom);
  const voters: WaitingVoter[] = [];
  await inCrowd(office.cards(), VOTERS_AT_ONCE, async ({ startCode }) => {
    const secrets = startSecrets(office.id, startCode);
    // One copy of the election serves all of them.
    const electionOf: typeof linkElectionOf = (...setup) => voters[0]?.login.election ?? linkElectionOf(...setup);
    const login = await logInWith(electionOf, connection, office.id, secrets);
    const marks = login.election.manifest.contests.map((each) => accepted(marksOf(each, randomChoice(each, below))));
    const { ballot } = makeBallot(login.election, login.voter, marks, null, systemRandom);
    show('Preparing ballots', voters.push({ login, ballot, token: toBase64Url(secrets.loginToken) }), count);
  });
  return voters;
}

async function vote(transport: Transport, { login, token, ballot }: WaitingVoter): Promise<Receipt> {
  const call = await logInAgain(transport, login, token);
  return (await call(LINK_ROUTES.cast, { election: login.election.manifest.id }, ballot)).receipt;
}

function isCast({ login: { election }, ballot }: WaitingVoter, receipt: Receipt | undefined): boolean {
  const checkpoint = receipt && checkReceipt(election, trackerOf(election.fingerprint, ballot), receipt);
  return checkpoint !== undefined && !isRefusal(checkpoint) && checkpoint.registrar;
}

export const benchLinkLoad: Benchmark = ({ quick }) =>
  withServices({ guardians: 1 }, async (services) => {
    const count = quick ? VOTES.quick : VOTES.full;
    const office = await openByLink(services.installation, 'link-load', await readExample('referendum'), count);
    const rig = { ...services, office };
    const figures = await timeCrowd(rig, await prepareVoters(rig, count), vote, isCast);
    const { notices } = await office.call(MAIL_ROUTES.status, office.params);
    return prefixed('link-load', { ...figures, 'notices-queued': notices.waiting });
  });
