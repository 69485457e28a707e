import { CARD_SIGN_ON_ROUTES, type ProviderAnswer } from '@tabella/shared/api/card-sign-on';
import { CARD_PROVIDER_ROUTES } from '@tabella/shared/api/card-sign-on-settings';
import { atRegistrar } from '@tabella/shared/api/registrar';
import type { BoardState } from '@tabella/shared/board/state';
import { sealResult, TRIAL, type SignOnResult, type SignOnScope } from '@tabella/shared/casting/link/sign-on';
import { fromBase64Url } from '@tabella/shared/crypto/bytes';
import type { Router } from '@tabella/shared/party/router';
import { fail, messageOf } from '@tabella/shared/refusal';
import type { RegistrarElections } from '../elections.ts';
import { findCard } from './find-card.ts';
import { ProviderStore, type StoredProvider } from './provider-store.ts';
import { RelyingParty } from './relying-party.ts';

const notSetUp = (): never => fail('not-found', 'Voting by sign-on is not set up at the registrar.');

/** Only while voting is open: it is the opening that two officials approve. */
function scopeWhileOpen(state: BoardState, now: number): SignOnScope {
  const { manifest, election } = state;
  if (manifest.delivery !== 'sign-on') fail('not-found', 'The voters of this election do not sign on.');
  if (state.closed || now >= Date.parse(state.closesAt)) fail('closed', 'Voting has closed.');
  if (!election || !state.openedAt) fail('not-open', 'Voting has not opened yet.');
  return { election: manifest.id, fingerprint: election.fingerprint };
}

export function addSignOnRoutes(elections: RegistrarElections, router: Router): void {
  const { party } = elections;
  const providers = new ProviderStore({ store: party.store, identity: party.self.identity });
  const relyingParty = new RelyingParty(elections.publicUrl, party.clock);

  async function answer(
    provider: StoredProvider,
    scope: SignOnScope,
    { replyKey, query }: ProviderAnswer,
    resultFor: (account: string, hadAuthTime: boolean) => Promise<SignOnResult>,
  ): Promise<{ sealed: string }> {
    const key = fromBase64Url(replyKey);
    const { account, hadAuthTime } = await relyingParty.logIn(provider, scope, key, query).catch((error: unknown) => {
      party.log.warn({ election: scope.election, cause: messageOf(error) }, 'A sign-on failed');
      throw error;
    });
    const result = account === undefined ? ({ is: 'unconfirmed' } as const) : await resultFor(account, hadAuthTime);
    return { sealed: sealResult(scope, key, result, party.random) };
  }

  async function admit(election: string): Promise<{ scope: SignOnScope; provider: StoredProvider }> {
    // The first voter may be here before the news of the opening.
    if (!(await elections.inElection(election, (_, state) => state?.openedAt)))
      await party.follower(election).copy.catchUp();
    const scope = await elections.withCards(election, (_, state) => scopeWhileOpen(state, party.clock.now()));
    return { scope, provider: providers.of(election) ?? notSetUp() };
  }

  router.handle(atRegistrar(CARD_SIGN_ON_ROUTES.begin), async ({ params }) => ({
    url: await relyingParty.pageOf((await admit(params.election)).provider),
  }));
  router.handle(atRegistrar(CARD_SIGN_ON_ROUTES.finish), async ({ params: { election }, body }) => {
    const { scope, provider } = await admit(election);
    return answer(provider, scope, body, (account) =>
      elections.withCards(election, (register, state) => {
        // The provider may have taken its time.
        scopeWhileOpen(state, party.clock.now());
        return findCard(register, state, provider, account);
      }),
    );
  });

  router.handle(atRegistrar(CARD_PROVIDER_ROUTES.settings), () => ({
    ...providers.describe(),
    redirectAddress: relyingParty.redirectAddress,
    officialsMaySet: party.oneMachine,
  }));
  router.handle(atRegistrar(CARD_PROVIDER_ROUTES.set), async ({ body }) => {
    elections.requireOneMachine('Voting by sign-on is set up', 'tabella registrar sign-on set');
    await providers.set(body.provider);
    return {};
  });
  router.handle(atRegistrar(CARD_PROVIDER_ROUTES.beginTrial), async () => ({
    url: await relyingParty.pageOf(providers.present() ?? notSetUp()),
  }));
  router.handle(atRegistrar(CARD_PROVIDER_ROUTES.finishTrial), ({ body }) => {
    const provider = providers.present() ?? notSetUp();
    return answer(provider, TRIAL, body, async (account, hadAuthTime) => {
      await providers.noteTrial(provider, hadAuthTime);
      return { is: 'known', account };
    });
  });
}
