import { afterAll, beforeAll, expect, test } from 'vitest';
import { BOARD_ROUTES } from '@tabella/shared/api/board';
import { createClient } from '@tabella/shared/api/client';
import { OFFICIAL_ROUTES } from '@tabella/shared/api/official';
import { answer, QUESTION } from '@tabella/shared/testing/parties';
import { fateOf } from '../../client/public/checks/ballot-fate.ts';
import { lookUp } from '../../client/public/checks/tracker.ts';
import { witnessesOf } from '../../client/public/checks/witnesses.ts';
import { startInProcess } from '../installation.ts';

let site, server;
beforeAll(async () => {
  site = await startInProcess({ guardians: 2 });
  server = createClient(site.transport);
});
afterAll(() => site?.stop());

async function votedTwice() {
  const definition = { title: 'Bridge', casting: 'link', contests: [QUESTION], minimumListSize: 5 };
  const election = await site.createElection({ definition, voters: 2, sample: true });
  const vote = async (card) => (await election.vote(election.cards[card], [answer('yes')])).receipt;
  const receipts = [await vote(0), await vote(1)];
  const before = await server(BOARD_ROUTES.checkpoints, election.params);
  receipts.push(await vote(0));
  const known = { manifest: election.manifest, fingerprint: election.fingerprint };
  return { election, receipts, before, find: ({ tracker }, asked = server) => lookUp(asked, known, tracker) };
}

const lying = (route, change) => (asked, params) =>
  server(asked, params).then((given) => (asked === route ? change(given) : given));

test('a ballot by link is on the board, in the box and counted, unless it was superseded', async () => {
  const { election, receipts, find } = await votedTwice();
  async function expectVerdicts(last) {
    const verdicts = ['superseded', last, last];
    const read = (await server(BOARD_ROUTES.status, election.params)).entries;
    expect(await Promise.all(receipts.map((each) => find(each)))).toMatchObject(
      verdicts.map((verdict) => ({ verdict, fate: { read } })),
    );
    // As on a board that is too long to read.
    expect(await Promise.all(receipts.map((each) => fateOf(server, election.manifest, each, 5)))).toEqual(
      verdicts.map((verdict) => ({ verdict })),
    );
  }
  await expectVerdicts('found');
  const { check } = await find(receipts[2]);
  expect(witnessesOf(election.manifest, check.checkpoint)).toMatchObject({ cosigners: ['registrar'], needed: 1 });

  // The list is small, so the count waits for consent.
  await site.call(OFFICIAL_ROUTES.close, election.params, {});
  await election.office.until('the mixed list', ({ status }) => status.lists[0]?.mixedBy.length === 2);
  await expectVerdicts('boxed');
  await site.call(OFFICIAL_ROUTES.consent, election.params, { subject: 'small-list', list: 0 });
  await election.office.until('the result', ({ status }) => status.phase === 'finished');
  await expectVerdicts('counted');
});

test('a server cannot pass a superseded ballot off as counted', async () => {
  const { election, receipts, before, find } = await votedTwice();
  await election.count();
  const [old, other, latest] = receipts;
  const hiding = lying(BOARD_ROUTES.entries, ({ entries }) => ({
    entries: entries.map((entry) => (entry === latest.entry ? other.entry : entry)),
  }));
  expect(await find(old, hiding)).toMatchObject({ verdict: 'unproven', fate: { refused: 'invalid-proof' } });
  const stale = lying(BOARD_ROUTES.checkpoints, () => before);
  expect([(await find(old, stale)).verdict, (await find(latest, stale)).verdict]).toEqual(['found', 'unproven']);
  const alone = lying(BOARD_ROUTES.checkpoints, (notes) => ({
    latest: notes.latest.replace(/^— \S*registrar .*\n/m, ''),
    cosigned: [latest.checkpoint],
  }));
  expect((await find(latest, alone)).verdict).toBe('found');
});

test('a forged cosignature of the registrar is not blamed on the server’s signature', async () => {
  const { receipts, find } = await votedTwice();
  const forged = lying(BOARD_ROUTES.tracker, (receipt) => ({
    ...receipt,
    checkpoint: receipt.checkpoint.replace(/(registrar .{40})(.)/, (_, head, one) => head + (one === 'A' ? 'B' : 'A')),
  }));
  expect(await find(receipts[2], forged)).toMatchObject({
    verdict: 'unproven',
    check: { failure: { step: 'cosignatures' } },
  });
});
