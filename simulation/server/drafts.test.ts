import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { SimulatedOfficial } from '@tabella/cli/simulate/official';
import { BOARD_ROUTES } from '@tabella/shared/api/board';
import { DRAFT_ROUTES } from '@tabella/shared/api/drafts';
import { OFFICIAL_ROUTES } from '@tabella/shared/api/official';
import { range } from '@tabella/shared/lists';
import { fail } from '@tabella/shared/refusal';
import { toInstant } from '@tabella/shared/schema';
import { settle } from '@tabella/shared/testing/manual-clock';
import { draftTab, keepDraft, question } from '../../e2e/testing/drafts.ts';
import { startInProcess } from '../installation.ts';

let installation, call;
beforeAll(async () => {
  installation = await startInProcess();
  ({ call } = installation);
});
afterAll(() => installation?.stop());

const retitled = (title) => (draft) => (draft.title.en = title);
const refused = (code) => ({ refusal: { refused: code } });
const titleOf = async (draft) => (await call(DRAFT_ROUTES.read, { draft })).content.title.en;

describe('a draft', () => {
  test('takes one of many saves at once, and a later one overwrites nothing', async () => {
    await keepDraft(call, 'shared');
    const sessions = await Promise.all(range(5).map(() => draftTab(call, 'shared').load()));
    sessions.forEach((session, index) => session.change(retitled(`By ${index}`)));
    const saves = await Promise.allSettled(sessions.map((session) => session.save()));
    const winner = saves.findIndex(({ status }) => status === 'fulfilled');
    expect(saves.filter(({ status }) => status === 'rejected')).toMatchObject(
      range(4).map(() => ({ reason: refused('conflict') })),
    );
    await expect(sessions[(winner + 1) % 5].save()).rejects.toMatchObject(refused('conflict'));
    expect(await titleOf('shared')).toBe(`By ${winner}`);
  });

  test('loses nothing to a lost answer and a reload', async () => {
    await keepDraft(call, 'reloaded');
    const tab = draftTab(call, 'reloaded');
    const before = await tab.load((...request) => call(...request).then(() => fail('unauthenticated', 'Cut off.')));
    before.change(retitled('Arrived'));
    const saving = before.save();
    await settle();
    before.change(retitled('Typed meanwhile'));
    const after = await saving.catch(() => tab.load());
    await after.save();
    expect(await titleOf('reloaded')).toBe('Typed meanwhile');
  });
});

test('an election whose result could be too large to publish is not created', async () => {
  const candidates = range(100).map((id) => ({ id: `c${id}`, name: `Candidate ${id}` }));
  const contests = [{ id: 'council', kind: 'ranked', method: 'irv', ranks: 3, title: 'Council', candidates }];
  const definition = question({ contests, units: range(500).map((id) => ({ id: `u${id}` })), reportByUnit: true });
  await expect(call(OFFICIAL_ROUTES.create, {}, { id: 'vast', definition, voters: [] })).rejects.toThrow(
    'Use fewer units',
  );
});

test('voting opens and closes on schedule across a crash, and an extension goes on the board', async () => {
  const { clock, server } = installation;
  const due = clock.now() + 20_000;
  const [dueAt, later] = [due, due + 8000].map(toInstant);
  const [opening, extended] = ['opening', 'extended'].map((id) => new SimulatedOfficial(installation, id));
  await extended.create(question({ opensAt: toInstant(clock.now()), closesAt: dueAt }), []);
  await opening.create(question({ opensAt: dueAt, closesAt: later }), []);
  await extended.until('the opening', ({ status }) => status.phase === 'open');
  await call(OFFICIAL_ROUTES.extend, extended.params, { closesAt: later });
  await extended.until('the extension', ({ status }) => status.closesAt === later);
  expect((await opening.keysMade()).status.phase).toBe('ready');

  server.crash();
  await clock.advance(due - clock.now());
  await server.start();
  const entriesOf = async (office) => {
    await office.until('the result', ({ status }) => status.result !== null);
    const { entries } = await call(BOARD_ROUTES.entries, { ...office.params, from: 0 });
    return Object.fromEntries(entries.map((text) => JSON.parse(text)).map(({ type, body }) => [type, body]));
  };
  const [first, second] = await Promise.all([opening, extended].map(entriesOf));
  expect(Date.parse(first.opened.at)).toBeGreaterThanOrEqual(Date.parse(dueAt));
  expect(second.extension).toEqual({ closesAt: later });
  for (const { closed } of [first, second]) {
    expect(Date.parse(closed.at)).toBeGreaterThanOrEqual(Date.parse(later));
    expect(closed.byOfficial).toBe(false);
  }
});
