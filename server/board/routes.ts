/** Reading the board, and authorities' writing to it. */
import { AUTHORITY_ROUTES, BOARD_ROUTES } from '@tabella/shared/api/board';
import { statusOf } from '@tabella/shared/board/status';
import { fromUtf8, toBase64Url, toHex } from '@tabella/shared/crypto/bytes';
import { partiesOf } from '@tabella/shared/election/manifest';
import { fail } from '@tabella/shared/refusal';
import { Id } from '@tabella/shared/schema';
import { bodyChunks, type Api } from '@tabella/service/api';
import { checkSignedRequest } from '@tabella/service/signed-requests';
import type { ServerContext } from '../context.ts';
import { openBlob, storeBlob } from './blobs.ts';
import { longestCountBlob } from './count-sizes.ts';
import { storeLockedCards } from './locked-cards.ts';
import { receiptFor } from './receipts.ts';
import { recordArchive } from './record-archive.ts';

const DEFAULT_PAGE = 500;
const MAX_PAGE_LENGTH = 16_000_000;
const MAX_CARD_LIST_BYTES = 32_000_000;

/** As many entries as make a page of bounded length, and at least one. */
function onePage(entries: readonly string[]): string[] {
  let length = 0;
  return entries.filter((text, index) => (length += text.length) <= MAX_PAGE_LENGTH || index === 0);
}

function addReadingRoutes(api: Api, { elections, db }: ServerContext): void {
  api.handle(BOARD_ROUTES.elections, async () => ({
    elections: (await elections.list()).flatMap(({ rehearsal, archived, ...summary }) => (rehearsal ? [] : [summary])),
  }));

  api.handle(BOARD_ROUTES.status, async ({ params }) =>
    statusOf((await elections.current(params.election)).board.state),
  );

  api.handle(BOARD_ROUTES.entries, async ({ params: { election, from, limit = DEFAULT_PAGE } }) => {
    const { board } = await elections.current(election);
    const { size } = board;
    if (from > size) fail('not-found', `The board has only ${size} entries.`);
    const entries = onePage(await board.entries(from, Math.min(size, from + limit)));
    return { entries, checkpoint: board.checkpoint(from + entries.length), size };
  });

  api.handle(BOARD_ROUTES.checkpoints, async ({ params }) => {
    const { board, cosignatures } = await elections.current(params.election);
    return {
      latest: cosignatures.note(board.size),
      cosigned: cosignatures.sizes().map((size) => cosignatures.note(size)),
    };
  });

  api.handle(BOARD_ROUTES.consistency, async ({ params: { election, from, to } }) => {
    const { board } = await elections.current(election);
    if (from > to || to > board.size)
      fail('not-found', `The board has ${board.size} entries, so it has no such proof.`);
    return { proof: board.log.consistencyProof(from, to).map((node) => toHex(node)) };
  });

  api.handle(BOARD_ROUTES.tracker, async ({ params }) => {
    const hosted = await elections.current(params.election);
    return hosted.onionBox?.receipt(params.tracker) ?? receiptFor(hosted, params.tracker);
  });

  api.handle(BOARD_ROUTES.card, async ({ params }) => {
    const { board } = await elections.current(params.election);
    const card = board.state.cards.get(params.card) ?? fail('not-found', 'The board has no card with that id.');
    return { setup: board.election.setup, card: toBase64Url(card.encoded) };
  });

  api.handle(BOARD_ROUTES.blob, async ({ params }) => ({
    ...(await openBlob(db, params.election, params.blob)),
    contentType: 'application/octet-stream',
  }));

  api.handle(BOARD_ROUTES.record, async ({ params }) => {
    const hosted = await elections.current(params.election);
    await hosted.parties.awaitCosignatures();
    return {
      content: recordArchive(hosted, db),
      contentType: 'application/x-tar',
      filename: `record-${params.election}.tar`,
    };
  });
}

function addWritingRoutes(api: Api, { elections, db, self }: ServerContext): void {
  api.guard('authority', async (request) => {
    const { sender, bodyHash } = checkSignedRequest(self.keys, request);
    const { board } = await elections.get(Id.safeParse(request.params.election).data ?? '');
    const party = partiesOf(board.state.manifest.authorities).find(({ keys }) => keys.ed25519 === sender);
    return party ? { id: party.id, bodyHash } : fail('forbidden', 'The sender is not an authority of this election.');
  });

  api.handle(AUTHORITY_ROUTES.append, async ({ params, body, caller }) => {
    const { board } = await elections.get(params.election);
    return { index: await board.accept(caller.id, fromUtf8(body) ?? fail('malformed', 'The entry is not UTF-8.')) };
  });

  api.handle(
    AUTHORITY_ROUTES.putBlob,
    async ({ params, caller, request }) => {
      if (caller.bodyHash !== params.blob) fail('unauthenticated', 'The blob is not the body that was signed.');
      const { state } = (await elections.current(params.election)).board;
      const limit = caller.id === 'registrar' ? MAX_CARD_LIST_BYTES : longestCountBlob(state);
      await storeBlob(db, params.election, params.blob, bodyChunks(request, limit));
      return {};
    },
    { streamed: true },
  );

  api.handle(AUTHORITY_ROUTES.putLockedCards, async ({ params: { election }, body, caller }) => {
    if (caller.id !== 'registrar') fail('forbidden', 'Only the registrar issues cards.');
    await storeLockedCards(db, election, body.cards);
    return {};
  });
}

export function addBoardRoutes(api: Api, context: ServerContext): void {
  addReadingRoutes(api, context);
  addWritingRoutes(api, context);
}
