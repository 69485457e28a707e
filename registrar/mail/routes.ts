import PostalMime from 'postal-mime';
import { CARD_REQUEST_ROUTES, MAIL_ROUTES, OUTBOX_PAGE, type OutboxPage } from '@tabella/shared/api/mail';
import { atRegistrar } from '@tabella/shared/api/registrar';
import type { BoardState } from '@tabella/shared/board/state';
import { sleep } from '@tabella/shared/clock';
import { checkEmailsCards } from '@tabella/shared/election/roll-rules';
import type { Router } from '@tabella/shared/party/router';
import { sleepUnless, within } from '@tabella/shared/party/waiting';
import { fail } from '@tabella/shared/refusal';
import type { Office } from '../office.ts';
import { printJobFor } from '../pdf/cards-pdf.ts';
import type { Register } from '../register.ts';
import { matcher } from '../voters/voter-page.ts';
import { askForCard, confirmRequest } from './card-requests.ts';
import { checkMailable, lettersOf, mailCards, remind } from './orders.ts';
import { PostOffice, takesRequests, type PostOfficeSettings } from './post-office.ts';
import { resolverAt, sendTest } from './test-send.ts';

export interface MailSettings {
  readonly mailCatcher?: PostOfficeSettings['catcher'];
  /** For the test's look-ups, as in 192.0.2.1 or 192.0.2.1:53. */
  readonly dnsServer?: string | undefined;
}

/** Far longer than the work, so that its length does not show whether the address is on the roll. */
const REQUEST_TAKES_MS = 400;
const LAST_LETTER_MS = 3000;

async function outboxPage(register: Register, search: string | undefined, from = 0): Promise<OutboxPage> {
  const { outbox } = register.store;
  const isFound = matcher(search);
  const files = outbox.list().flatMap((file) => {
    const letter = register.postbag.mailings[file.mailing]?.letters[file.position];
    const voter = letter && register.holder(letter.voterId).voter;
    const holdsNoSecret = file.blanked || letter?.mailing.kind === 'reminder';
    return voter && holdsNoSecret && isFound(voter) ? { file, to: voter.email } : [];
  });
  const messages = files.slice(from, from + OUTBOX_PAGE).map(async ({ file, to }) => {
    const { subject = '', text = '' } = await PostalMime.parse(outbox.read(file));
    return { file: file.name, to, subject, text };
  });
  return { folder: outbox.folder, matches: files.length, messages: await Promise.all(messages) };
}

function addCardRequestRoutes(office: Office, router: Router): void {
  const { clock } = office.party;
  const isOffered = (election: string, state: BoardState | undefined): boolean =>
    state !== undefined && !state.closed && takesRequests(office.desk(election), state);
  const ifOffered = (election: string, act: (register: Register, state: BoardState) => Promise<void>): Promise<void> =>
    office.inElection(election, (register, state) => {
      if (state?.closed) fail('closed', 'Voting has closed.');
      return state && isOffered(election, state)
        ? act(register, state)
        : fail('forbidden', 'In this election, only the organisers replace cards.');
    });

  router.handle(atRegistrar(CARD_REQUEST_ROUTES.offered), ({ params: { election } }) =>
    office.inElection(election, (_, state) => ({ offered: isOffered(election, state) })),
  );
  router.handle(atRegistrar(CARD_REQUEST_ROUTES.ask), async ({ params, body }) => {
    const asked = ifOffered(params.election, (register, state) => {
      checkMailable(state, body.language);
      return askForCard(register, state, body, clock.now());
    });
    await Promise.all([asked, sleep(clock, REQUEST_TAKES_MS)]);
    return {};
  });
  router.handle(atRegistrar(CARD_REQUEST_ROUTES.confirm), async ({ params: { election }, body }) => {
    await ifOffered(election, (register, state) => confirmRequest(register, state, body.token, clock.now()));
    office.party.follower(election).wake();
    return {};
  });
}

/** Gives what ends it, after the letter that is on its way. */
function keepSending(post: PostOffice, { party: { log, clock } }: Office): () => Promise<void> {
  const ending = new AbortController();
  const { signal } = ending;
  const ended = (async () => {
    while (!signal.aborted) {
      const pause = await post.step().catch((error: unknown) => {
        log.error({ error }, 'Cannot send email');
        return 10_000;
      });
      await sleepUnless(clock, pause, signal);
    }
  })();
  return async () => {
    ending.abort();
    await within(clock, LAST_LETTER_MS, ended);
    post.hangUp();
  };
}

/** Starts the post office too, and gives what ends it. */
export function addMailRoutes(
  office: Office,
  router: Router,
  { mailCatcher: catcher, dnsServer }: MailSettings,
): () => Promise<void> {
  const { party, publicUrl, desks, smtp } = office;
  const { log, clock } = party;
  const post = new PostOffice({ desks, smtp: () => smtp.read(), catcher, publicUrl, log, clock });
  const change = async (
    election: string,
    act: (register: Register, state: BoardState) => Promise<void>,
  ): Promise<Record<string, never>> => {
    await office.withCards(election, act);
    party.follower(election).wake();
    return {};
  };

  router.handle(atRegistrar(MAIL_ROUTES.smtp), () => smtp.describe());
  router.handle(atRegistrar(MAIL_ROUTES.setSmtp), async ({ body }) => {
    office.requireOneMachine('The mail server is set', 'tabella registrar smtp set');
    await smtp.write(body.settings);
    return {};
  });
  router.handle(atRegistrar(MAIL_ROUTES.testSmtp), async ({ body }) => {
    office.requireOneMachine('The mail server is tested', 'tabella registrar smtp test');
    return { findings: await sendTest(smtp.read(), body.to, resolverAt(dnsServer)) };
  });
  router.handle(atRegistrar(MAIL_ROUTES.status), ({ params }) =>
    office.withCards(params.election, (register, state) => ({
      ...lettersOf(register, state),
      perMinute: smtp.read()?.perMinute ?? null,
      trouble: register.postbag.unfinished.length > 0 ? post.trouble : null,
      votingUrl: printJobFor(state, { publicUrl }).votingUrl,
    })),
  );
  router.handle(atRegistrar(MAIL_ROUTES.mailCards), ({ params, body }) =>
    change(params.election, (register, state) => mailCards(register, state, { ...params, ...body }, clock.now())),
  );
  router.handle(atRegistrar(MAIL_ROUTES.remind), async ({ params, body }) => {
    await party.follower(params.election).copy.catchUp();
    return change(params.election, (register, state) => remind(register, state, body, clock.now()));
  });
  router.handle(atRegistrar(MAIL_ROUTES.stop), ({ params }) =>
    change(params.election, ({ postbag }) => postbag.giveUp('An official stopped the sending.', clock.now())),
  );
  router.handle(atRegistrar(MAIL_ROUTES.allowRequests), ({ params, body }) =>
    change(params.election, ({ postbag }, state) => {
      checkMailable(state);
      if (body.allowed) checkEmailsCards(state.manifest);
      return postbag.allowRequests(body.allowed);
    }),
  );
  router.handle(atRegistrar(MAIL_ROUTES.outbox), ({ params: { election, search, from } }) => {
    if (!party.oneMachine) fail('forbidden', "The outbox is only in the registrar's own folder.");
    return office.withCards(election, (register) => outboxPage(register, search, from));
  });
  addCardRequestRoutes(office, router);
  return keepSending(post, office);
}
