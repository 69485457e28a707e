import { atRegistrar } from '@tabella/shared/api/registrar';
import { VOTER_LIST_ROUTES as ROUTES } from '@tabella/shared/api/voters';
import { every } from '@tabella/shared/clock';
import { present } from '@tabella/shared/lists';
import type { Router } from '@tabella/shared/party/router';
import { deliverable } from '../delivery.ts';
import type { Office } from '../office.ts';
import { printJobFor } from '../pdf/cards-pdf.ts';
import { printFile } from '../print-file.ts';
import { eraseRoll } from './erase-roll.ts';
import { describeMatches } from './match-list.ts';
import { BallotCounts, turnoutByGroup } from './turnout.ts';
import { voterPage } from './voter-page.ts';

const COUNT_EVERY_MS = 5000;

/** Gives what ends its background work. */
export function addVoterListRoutes(office: Office, router: Router): () => void {
  const { store, log, clock } = office.party;
  const counts = new BallotCounts(store);

  router.handle(atRegistrar(ROUTES.voters), ({ params }) =>
    office.inElection(params.election, (register, state, isDeclined) => {
      register.requireRoll();
      return voterPage(register, state, isDeclined, params);
    }),
  );
  router.handle(atRegistrar(ROUTES.matches), ({ params, body }) =>
    office.inElection(params.election, (register, state, isDeclined) => {
      register.requireRoll();
      return { matches: describeMatches(register, body, state, isDeclined) };
    }),
  );
  router.handle(atRegistrar(ROUTES.turnout), ({ params }) =>
    office.inElection(params.election, (register, state) => ({
      erased: register.store.isRollErased,
      groups: turnoutByGroup(register, state),
      overTime: state ? counts.overTime(state, clock.now()) : [],
    })),
  );
  router.handle(atRegistrar(ROUTES.printFile), ({ params: { election, change, language, only } }) =>
    office.inElection(election, (register, state) => {
      office.allowDownload(register, state);
      const cards = deliverable(register, change, state, only);
      const job = printJobFor(present(state, 'the board'), { publicUrl: office.publicUrl, language });
      return { content: printFile(job, cards), contentType: 'text/csv; charset=utf-8' };
    }),
  );
  router.handle(atRegistrar(ROUTES.eraseRoll), async ({ params: { election } }) => {
    office.requireOneMachine('A roll is erased', `tabella registrar erase ${election}`);
    await office.inElection(election, (register, state) => eraseRoll(register, state, store, office.smtp));
    return {};
  });

  return every(clock, COUNT_EVERY_MS, () => {
    for (const desk of office.desks.values()) {
      desk
        .read((state) => (state && !state.closed ? counts.note(state, clock.now()) : undefined))
        .catch((error: unknown) => log.error({ error }, 'Cannot note the turnout'));
    }
  });
}
