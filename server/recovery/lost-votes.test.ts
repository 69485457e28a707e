import { expect, onTestFinished, test } from 'vitest';
import { ManualClock } from '@tabella/shared/testing/manual-clock';
import { manifestFor, party, TIMES } from '@tabella/shared/testing/parties';
import { PlayedElection } from '@tabella/shared/testing/played-election';
import { Board } from '../board/board.ts';
import { scheduledEntry } from '../elections/scheduler.ts';
import { MemoryDatabase } from '../testing/memory-database.ts';
import { markLostVotes, mayHaveLostVotes } from './lost-votes.ts';

const [backupAt, restoredAt] = ['2027-03-02T10:00:00Z', '2027-03-02T12:00:00Z'];

test('votes can be lost only with a quorum of guardians, in cast-or-audit every auditor, or by link the registrar', () => {
  const lostWith = (manifest, ...ids) => mayHaveLostVotes(manifest, ({ id }) => ids.includes(id));
  const [codes, onions] = [
    manifestFor(),
    manifestFor({ definition: { suite: 'post-quantum', kem: 'x-wing', tripWires: 20 }, auditors: 2 }),
  ];
  expect(lostWith(codes, 'registrar', 'guardian-1', 'guardian-2')).toBe(false);
  expect(lostWith(codes, 'guardian-1', 'guardian-2', 'guardian-4')).toBe(true);
  expect(lostWith(onions, 'auditor-1')).toBe(false);
  expect(lostWith(onions, 'auditor-1', 'auditor-2')).toBe(true);
  const byLink = manifestFor({ definition: { casting: 'link' }, guardians: 2 });
  expect([lostWith(byLink, 'guardian-1', 'guardian-2'), lostWith(byLink, 'registrar')]).toEqual([false, true]);
});

test('a restore is marked once, whichever replicas try, and only on a board that can have lost votes', async () => {
  const database = await MemoryDatabase.open();
  onTestFinished(() => database.close());
  const { db } = database;
  await db.insertInto('last_restore').values({ backup_at: backupAt, restored_at: restoredAt }).execute();
  const [self, clock] = [party('server'), new ManualClock(Date.parse(restoredAt))];

  async function marksOn(id, { version = 2, forgot = true, ...overrides } = {}) {
    const { texts } = new PlayedElection({ version, overrides: { id, oneMachine: true, ...overrides } });
    await db.insertInto('elections').values({ id }).execute();
    await db.insertInto('entries').values({ election: id, index: 0, text: texts[0] }).execute();
    const replicas = [0, 1].map(() => new Board(id, db, self.identity));
    for (let round = 0; round < 2; round++) {
      await Promise.all(replicas.map((board) => board.refresh()));
      await Promise.allSettled(replicas.map((board) => markLostVotes(board, { db, clock }, () => forgot)));
    }
    await replicas[0].refresh();
    return replicas[0].state.restorations.map((mark) => mark.backupAt);
  }
  expect(await marksOn('lost')).toEqual([backupAt]);
  expect(await marksOn('server-alone', { forgot: false })).toEqual([]);
  expect(await marksOn('old', { version: 1 })).toEqual([]);
  expect(await marksOn('later', { createdAt: '2027-03-03T00:00:00Z' })).toEqual([]);
});

test('an election does not close by itself if a restore left no time to vote again', () => {
  const played = new PlayedElection({ guardians: 1 }).ceremony();
  played.issue(1);
  played.open();
  const due = () => scheduledEntry(played.state, Date.parse(TIMES.closes))?.type;
  played.post('server', 'restored', { backupAt, at: restoredAt });
  expect(due()).toBe('closed');
  played.post('server', 'restored', { backupAt, at: '2027-03-08T17:30:00Z' });
  expect(due()).toBeUndefined();
});
