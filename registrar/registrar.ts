/** The registrar's service: it takes rolls, issues cards, emails them, and hands them out in one-machine mode. */
import { PUBLIC_URL_ROUTE } from '@tabella/shared/api/office';
import { REGISTRAR_ROUTES } from '@tabella/shared/api/registrar';
import { present } from '@tabella/shared/lists';
import type { PartyRole } from '@tabella/shared/party/party';
import type { Router } from '@tabella/shared/party/router';
import { accepted, fail } from '@tabella/shared/refusal';
import type { Running } from '@tabella/service/listen';
import { startParty, type PartySettings } from '@tabella/service/party';
import { confirmDelivery, deliverable, issuingOf } from './delivery.ts';
import { addDraftRollRoutes } from './draft-rolls.ts';
import { serveBatches } from './locked-batches.ts';
import { checkMailable } from './mail/orders.ts';
import { addMailRoutes, type MailSettings } from './mail/routes.ts';
import { Office } from './office.ts';
import { cardsPdf, printJobFor } from './pdf/cards-pdf.ts';
import { notePublicUrl } from './public-url.ts';
import { Register } from './register.ts';
import { electionsIn, isFinished, mayHaveNotices, RegisterStore } from './register-store.ts';
import { CardIssuer } from './card-issuer.ts';
import { readRollOnThread } from './roll-thread.ts';
import { addVoterListRoutes } from './voters/routes.ts';
import { checkPaperVoters, votersOnRoll } from './voters/standing.ts';

export interface RegistrarSettings extends PartySettings, MailSettings {
  /** Where voters reach the server, for the cards. By default, where the registrar does. */
  readonly publicUrl?: string | undefined;
}

const DEFAULT_PAGE = 500;

function addRollRoutes(office: Office, router: Router): void {
  const { party, publicUrl } = office;
  serveBatches(router, party.store);

  router.handle(REGISTRAR_ROUTES.readRoll, async ({ params, body }) => accepted(await readRollOnThread(body, params)));
  router.handle(REGISTRAR_ROUTES.changeRoll, async ({ params, body }) => {
    const follower = party.follower(params.election);
    // A vote of a moment ago must stop a vote on paper.
    if (body.paper) await follower.copy.catchUp();
    await office.inElection(params.election, (register, state, isDeclined) => {
      if (body.mail !== undefined)
        checkMailable(state ?? fail('out-of-turn', 'The election has not begun.'), body.mail);
      checkPaperVoters(register, body, state, isDeclined);
      return register.accept(body, state, isDeclined);
    });
    follower.wake();
    return {};
  });
  router.handle(REGISTRAR_ROUTES.issuing, ({ params: { election } }) =>
    office.inElection(election, (register, state) => issuingOf(register, state, party.follower(election).handler)),
  );
  router.handle(REGISTRAR_ROUTES.cards, ({ params: { election, change, only, from = 0, limit = DEFAULT_PAGE } }) =>
    office.inElection(election, async (register, state) => {
      office.allowDownload(register, state);
      const cards = deliverable(register, change, state, only);
      return { cards: await cards.read(from, limit), total: cards.total };
    }),
  );
  router.handle(REGISTRAR_ROUTES.cardsPdf, async ({ params: { election, change, only, ...options } }) => {
    const { cards, job } = await office.inElection(election, (register, state) => {
      office.allowDownload(register, state);
      return {
        cards: deliverable(register, change, state, only),
        job: printJobFor(present(state, 'the board'), { publicUrl, ...options }),
      };
    });
    const { content } = await cardsPdf(job, cards);
    return { content, contentType: 'application/pdf', filename: `cards-${election}-${change}.pdf` };
  });
  router.handle(REGISTRAR_ROUTES.confirmDelivery, async ({ params: { election, change } }) => {
    await office.inElection(election, (register, state) => confirmDelivery(register, change, state));
    return {};
  });

  router.handle(PUBLIC_URL_ROUTE, () => ({ url: new URL(publicUrl).href.replace(/\/+$/, '') }));
  addDraftRollRoutes(router, {
    files: party.store.files,
    identity: party.self.identity,
    rollOf: (election) =>
      office.inElection(election, (register, state, isDeclined) => {
        register.requireRoll();
        const { manifest } = state ?? fail('not-found', 'The registrar knows no such election.');
        return { manifest, voters: votersOnRoll(register, state, isDeclined) };
      }),
  });
}

function resumeElections(office: Office): void {
  const { party } = office;
  for (const election of electionsIn(party.store)) {
    if (isFinished(party.store, election) && !mayHaveNotices(party.store, election)) continue;
    try {
      office.desk(election);
      party.follower(election).wake();
    } catch (error) {
      party.log.error({ election, error }, 'Cannot read its roll');
    }
  }
}

export function registrarRole(settings: MailSettings & { readonly publicUrl: string }): PartyRole<CardIssuer> {
  return {
    role: 'registrar',
    handlerFor(follower) {
      const storage = { store: follower.party.store, identity: follower.party.self.identity };
      return new CardIssuer(follower, new Register(new RegisterStore(storage, follower.electionId)));
    },
    serve(party, router) {
      const office = new Office(party, settings.publicUrl);
      notePublicUrl(party.store, office.publicUrl).catch((error: unknown) =>
        party.log.error({ error }, 'Cannot note the public address'),
      );
      addRollRoutes(office, router);
      const [endCounting, endMail] = [addVoterListRoutes(office, router), addMailRoutes(office, router, settings)];
      resumeElections(office);
      return () => {
        endCounting();
        return endMail();
      };
    },
  };
}

export function startRegistrar(settings: RegistrarSettings): Promise<Running> {
  return startParty(settings, registrarRole({ ...settings, publicUrl: settings.publicUrl ?? settings.serverUrl }));
}
