import { PROXY_REQUEST_ROUTE } from '@tabella/shared/api/proxies';
import { atRegistrar } from '@tabella/shared/api/registrar';
import { publicCardOf, type BoardState } from '@tabella/shared/board/state';
import { sleep } from '@tabella/shared/clock';
import { fromBase64Url } from '@tabella/shared/crypto/bytes';
import { verifyEd25519 } from '@tabella/shared/crypto/ed25519';
import type { Election } from '@tabella/shared/election/election';
import { nameOfVoter } from '@tabella/shared/election/proxies';
import {
  proxyRequestMessage,
  readTakeBackCode,
  sealAnswer,
  unsealRequest,
  type ProxyAnswers,
  type ProxyRequest,
} from '@tabella/shared/election/proxy-messages';
import { readCardCertificate } from '@tabella/shared/election/public-card';
import { present } from '@tabella/shared/lists';
import type { Router } from '@tabella/shared/party/router';
import { serialQueue } from '@tabella/shared/queues';
import { accepted, fail, refuse, RefusedError } from '@tabella/shared/refusal';
import { referenceTo } from '@tabella/shared/tasks/environment';
import type { RegistrarElections } from '../elections.ts';
import { policyOf, takeBackTermOf } from '../register/card-policy.ts';
import { takeBackCodeOf } from '../register/proxy-codes.ts';
import type { Register } from '../register/register.ts';
import { presentCard } from '../register/voter-status.ts';
import { Challenges } from './challenges.ts';
import {
  deliveryTo,
  NO_PROXIES,
  overviewOf,
  prospectOfNaming,
  prospectOfTakingBack,
  type Asked,
  type Prospect,
} from './requests.ts';

/** How long a member waits for the board to have the new card, before they are told that it is under way. */
const PATIENCE = { looks: 100, ms: 100 };

const notProven = (): never =>
  fail('unauthenticated', 'The request is not signed by a card or a link of this election.');

const CROSSED = refuse('unavailable', 'The roll changed at the same moment. Try again.');

function electionWhileOpen(state: BoardState, now: number): Election {
  if (!state.manifest.proxies) fail('forbidden', 'This election allows no proxies.');
  if (state.closed || now >= Date.parse(state.closesAt)) fail('closed', 'Voting has closed.');
  return present(state.election, 'the keys');
}

async function isProven(
  { party }: RegistrarElections,
  register: Register,
  state: BoardState,
  request: ProxyRequest,
): Promise<boolean> {
  const [election, { card, question }] = [present(state.election, 'the keys'), request];
  const signed = {
    message: proxyRequestMessage(election.fingerprint, request),
    signature: fromBase64Url(request.signature),
  };
  if (question.ask === 'standing' || question.ask === 'take-back') {
    const { publicKey } = readTakeBackCode(takeBackCodeOf(register, card)).signer;
    return verifyEd25519({ ...signed, publicKey }) && register.originOf(card)?.proxy !== undefined;
  }
  // Only by link does a voter's page ask, and only there are the start codes kept that it would be given.
  const onBoard = policyOf(state.manifest).keepsStartCodes && state.cards.get(card);
  if (!onBoard) return false;
  const publicKey = accepted(readCardCertificate(election, publicCardOf(onBoard))).voterKey;
  const checks = [{ ...signed, publicKey }];
  return (await party.runner.run('checkVoterSignatures', { election: referenceTo(election), checks }))[0] === true;
}

export function addProxyRoute(elections: RegistrarElections, router: Router): void {
  const { party } = elections;
  const challenges = new Challenges(party);
  /** So that two members cannot both be promised a proxy's last place. */
  const inTurn = serialQueue();

  function about<T>(election: string, card: string, decide: (asked: Asked) => T | Promise<T>): Promise<T> {
    return elections.inElection(election, (register, found, isDeclined) => {
      const { voter } =
        register.originOf(card) ?? fail('not-found', 'The registrar has lost this card from its store.');
      return decide({
        register,
        state: present(found, 'the board'),
        isDeclined,
        card,
        holder: register.holder(voter.id),
      });
    });
  }

  /** Answers once the change is durable, and if it can, once the board has it. */
  async function carryOut<Done extends { is: 'named' | 'taken-back'; settled: boolean }, Obstacle>(
    election: string,
    card: string,
    prospectOf: (asked: Asked) => Prospect<Done, Obstacle>,
  ): Promise<Prospect<Done, Obstacle>> {
    await inTurn(() =>
      about(election, card, async (asked) => {
        const prospect = prospectOf(asked);
        if (prospect.is !== 'possible') return;
        // The refusal could name voters, and the server would read it.
        await asked.register.accept(prospect.change, asked.state, asked.isDeclined).catch((error: unknown) => {
          throw error instanceof RefusedError ? new RefusedError(CROSSED) : error;
        });
      }),
    );
    party.follower(election).wake();
    for (let look = 1; ; look++) {
      const prospect = await about(election, card, prospectOf);
      if (!('settled' in prospect) || prospect.settled || look === PATIENCE.looks) return prospect;
      await sleep(party.clock, PATIENCE.ms);
    }
  }

  async function answer(election: string, { card, question }: ProxyRequest): Promise<ProxyAnswers[keyof ProxyAnswers]> {
    switch (question.ask) {
      case 'overview':
        // Such a card can still cast its first ballot.
        if (!elections.open(election).register.originOf(card)) return NO_PROXIES;
        return about(election, card, overviewOf);
      case 'find':
        return about(election, card, (asked) => {
          const prospect = prospectOfNaming(asked, question.code);
          if (prospect.is !== 'possible') return prospect;
          const [proxy, takeBack] = [
            nameOfVoter(prospect.proxy.voter),
            takeBackTermOf(asked.state.manifest, asked.holder.voter),
          ];
          return { is: 'found', proxy, takeBack, challenge: challenges.issue(card) };
        });
      case 'standing':
        return about(election, card, (asked) => {
          const prospect = prospectOfTakingBack(asked);
          if (prospect.is !== 'possible') return prospect;
          return {
            ...{ is: 'stands', principal: nameOfVoter(asked.holder.voter), proxy: nameOfVoter(prospect.proxy.voter) },
            hasVoted: presentCard(asked.holder, asked.state)?.card.ballot !== undefined,
            delivery: deliveryTo(asked),
            challenge: challenges.issue(card),
          };
        });
      case 'name':
      case 'take-back': {
        challenges.spend(card, question.challenge);
        const outcome = await (question.ask === 'name'
          ? carryOut(election, card, (asked) => prospectOfNaming(asked, question.code))
          : carryOut(election, card, prospectOfTakingBack));
        return outcome.is === 'possible' ? fail(CROSSED.refused, CROSSED.message) : outcome;
      }
    }
  }

  router.handle(atRegistrar(PROXY_REQUEST_ROUTE), async ({ params: { election }, body }) => {
    const { register, state, keys } = await elections.withCards(election, (own, found) => ({
      ...{ register: own, state: found },
      keys: electionWhileOpen(found, party.clock.now()),
    }));
    const request = unsealRequest(party.self.identity.xwingSecret, keys.fingerprint, body.sealed);
    if (!(await isProven(elections, register, state, request))) notProven();
    return { sealed: sealAnswer(request.replyKey, keys.fingerprint, await answer(election, request), party.random) };
  });
}
