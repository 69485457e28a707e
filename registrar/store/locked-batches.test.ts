import { expect, onTestFinished, test } from 'vitest';
import { openElection } from '@tabella/shared/testing/played-election';
import { LmdbStore } from '@tabella/service/lmdb-store';
import { scratchFolder } from '@tabella/service/testing/scratch';
import { keepBatch, readBatch, SpentKeystores } from './locked-batches.ts';

test("the registrar's copy loses `k` of a card that has voted or is revoked, and nothing else", async () => {
  const store = new LmdbStore(scratchFolder());
  onTestFinished(() => store.close());
  const played = openElection({ guardians: 1, spare: 0 });
  const cards = played.issue(4);
  const locked = cards.map((card) => card.locked);
  const { cardList } = played.state.cards.get(locked[0].id).batch;
  keepBatch(store, 'test', cardList, locked);
  const spent = new SpentKeystores(store, 'test');
  expect(spent.dueJobs(played.state)).toEqual([]);

  played.vote(cards[1]);
  played.replace(cards[3]);
  await spent.dueJobs(played.state)[0].run();
  const blank = (card) => ({ ...card, keystore: 'A'.repeat(card.keystore.length) });
  expect(readBatch(store, 'test', cardList)).toEqual([locked[0], blank(locked[1]), locked[2], blank(locked[3])]);
  expect(spent.dueJobs(played.state)).toEqual([]);
});
