// @vitest-environment happy-dom
import { within } from '@testing-library/react';
import { describe, expect, test, vi } from 'vitest';
import { definitionOf } from '@tabella/shared/drafts/to-definition';
import { invitedGuardian } from '../guardians/testing/guardian.ts';
import { showEditor } from './testing/editor.tsx';

const rollOf = (voters, withEmail, rest = {}) => ({
  revision: 'roll',
  voters,
  withEmail,
  withBirthDate: 0,
  groups: [{ group: '', voters }],
  ...rest,
});
const READY = ['Ada', 'Ben', 'Cem'].map((name) => invitedGuardian(name));

function show(page, given = {}, edit = (_draft) => undefined) {
  const complete = (draft) => {
    draft.contests[0].title = { en: 'Raise the fee?' };
    edit(draft);
  };
  const editor = showEditor(page, [['referendum']], complete, { roll: rollOf(100, 97), ...given });
  return {
    ...editor,
    definition: () => definitionOf(editor.draft()).definition,
    isChosen: (name) => editor.getByRole('radio', { name }).checked,
    text: () => editor.container.textContent,
    mayCreate: () => editor.queryByRole('button', { name: 'Create the election' }) !== null,
  };
}

describe('the proposal', () => {
  test('for a roll with addresses is a link, with 2 of 3 invited guardians', () => {
    const editor = show('voting');
    expect([/^With a personal link.*Proposed/, /^Independent guardians/, /^Yes, until/].map(editor.isChosen)).toEqual([
      true,
      true,
      true,
    ]);
    expect(editor.definition()).toMatchObject({ casting: 'link', delivery: 'email', quorum: 2 });
    expect(editor.getAllByRole('textbox', { name: /^Name of guardian/ })).toHaveLength(3);
    expect(editor.text()).toContain('3 voters have no email address, and can vote only once');
  });

  test('for a roll without any is printed cards', () => {
    const editor = show('voting', { roll: rollOf(100, 0) });
    expect([/^With printed cards.*Proposed/, /^Printed only/].map(editor.isChosen)).toEqual([true, true]);
    expect(editor.draft().settings).toEqual({});
    expect(editor.draft().invitedGuardians).toBeUndefined();
  });

  test('is a link in any case where the installation has no guardians, and cards are not offered', async () => {
    const editor = show('voting', { roll: rollOf(100, 0), parties: [{ id: 'registrar', name: 'Registrar' }] });
    expect(editor.isChosen(/^With a personal link.*Proposed/)).toBe(true);
    expect(editor.getByRole('radio', { name: /^With printed cards/ }).disabled).toBe(true);
    expect(editor.queryByRole('radio', { name: /^Leave the keys/ })).toBeNull();
    await editor.press('link', /Check and create/);
    expect(editor.queryByRole('button', { name: 'Begin a rehearsal' })).toBeNull();
  });

  test('gives way to a choice', async () => {
    const editor = show('voting');
    await editor.press('radio', /^With printed cards/);
    expect(editor.isChosen(/^With printed cards/)).toBe(true);
    expect(editor.draft().settings).toEqual({});
  });

  test('leaves a draft of the first release as it was', () => {
    const editor = show('voting', {}, (draft) => {
      delete draft.wayIsProposed;
      delete draft.invitedGuardians;
      draft.settings = {};
    });
    expect([/^With printed cards/, /^Emailed or printed/].map(editor.isChosen)).toEqual([true, true]);
    expect(editor.definition().casting).toBeUndefined();
  });
});

describe('inviting', () => {
  async function invite(editor, people) {
    const sent = [];
    vi.stubGlobal('fetch', async (path, { method, body }) => {
      if (method === 'PUT' && String(path).includes('/guardians/')) sent.push(await new Response(body).json());
      return Response.json({});
    });
    for (const [number, name, email] of people) {
      await editor.fill(`Name of guardian ${number}`, name);
      await editor.fill(`Email of guardian ${number}`, email);
    }
    await editor.press('button', 'Invite the guardians');
    return sent;
  }

  test('the same address twice invites nobody', async () => {
    const editor = show('voting');
    const sent = await invite(editor, [
      [1, 'Ada', 'ada@example.org'],
      [2, 'Ben', ' ADA@example.org'],
    ]);
    expect(within(editor.getByRole('alert')).getByRole('link').textContent).toMatch(
      /^Guardian 2: Another guardian has this address/,
    );
    expect(sent).toEqual([]);
  });

  test('a row that is left empty can follow later', async () => {
    const editor = show('voting', { guardians: READY.slice(0, 1) });
    const sent = await invite(editor, [[3, ' Cem ', 'cem@example.org']]);
    await expect
      .poll(() => sent)
      .toEqual([{ name: 'Cem', email: 'cem@example.org', title: 'Club vote', language: 'en' }]);
  });

  test('guardians who are not ready do not hold the official up', async () => {
    const editor = show('voting', { guardians: READY.map((each) => ({ ...each, enrolledAt: null })) });
    await editor.press('button', 'Continue');
    expect(editor.getByRole('link', { current: 'step' }).textContent).toContain('Contests');
  });

  test('fewer places than invitations asks for one to be withdrawn', async () => {
    const editor = show('voting', { guardians: READY });
    await editor.select('How many guardians it takes to count', '2 of 2');
    expect(editor.text()).toContain('If one drops out or loses their key, there is no result.');
    expect(editor.getAllByRole('button', { name: /^Withdraw/ })).toHaveLength(3);
  });
});

describe('before the election is made', () => {
  const bySignOn = ({ settings }) => (settings.delivery = 'sign-on');
  const chosen = (edit) => (draft) => {
    delete draft.wayIsProposed;
    edit?.(draft);
  };
  const byAddress = { obstacle: null, rollColumn: 'email' };

  test('nothing stands in the way of three guardians with key files', () => {
    const editor = show('check', { guardians: READY });
    expect(editor.mayCreate()).toBe(true);
    expect(editor.text()).not.toMatch(/[Rr]eturn code|Weak/);
  });

  test.each([
    ['Invite 1 more guardian.', { guardians: READY.slice(1) }],
    [
      'Cem has yet to make a key file.',
      { guardians: [...READY.slice(0, 2), invitedGuardian('Cem', { enrolledAt: null })] },
    ],
    ['No mail server is set, so no link would reach a voter.', { hasMailServer: false }],
    ['No provider is set.', { signOn: { obstacle: 'No provider is set.', rollColumn: null } }, bySignOn],
    ['3 voters have none.', { signOn: byAddress }, bySignOn],
    ['2 voters share theirs.', { signOn: byAddress, roll: rollOf(9, 9, { sharingAddress: 2 }) }, bySignOn],
  ])('the checklist says: %s', (words, given, edit) => {
    const editor = show('check', { guardians: READY, ...given }, chosen(edit));
    expect(editor.text()).toContain(words);
    expect(editor.mayCreate()).toBe(false);
  });

  test('a roll without addresses gets letters, which need no mail server', () => {
    const editor = show('check', { guardians: READY, hasMailServer: false, roll: rollOf(9, 0) }, chosen());
    expect(editor.definition().casting).toBe('link');
    expect(editor.mayCreate()).toBe(true);
  });

  test('nor do letters for everyone', async () => {
    const editor = show('voting', { guardians: READY, hasMailServer: false });
    await editor.press('checkbox', /^Print a letter for every voter/);
    await editor.press('link', /Check and create/);
    expect(editor.definition().delivery).toBe('print');
    expect(editor.mayCreate()).toBe(true);
  });

  test('keys on the server are chosen, and then accepted once more', async () => {
    const editor = show('voting');
    await editor.press('radio', /^Leave the keys on this server/);
    expect(editor.text()).toContain('Voters are told so before they vote');
    await editor.press('link', /Check and create/);
    await editor.press('button', 'Create the election');
    expect(editor.getByRole('checkbox', { name: /whoever controls this server can read every vote/ }).checked).toBe(
      false,
    );
  });

  test.each([
    [100, false],
    [400_000, true],
  ])('%i voters point to the command line: %s', (voters, points) => {
    const editor = show('check', { guardians: READY, roll: rollOf(voters, voters) });
    expect(editor.text().includes('tabella guardian visit')).toBe(points);
  });
});

test.each([
  ['contests', [{ group: '', voters: 100 }], 'Times'],
  ['contests', ['Law', 'Music'].map((group) => ({ group, voters: 50 })), 'Groups'],
  ['times', [{ group: '', voters: 100 }], 'Check and create'],
])('going on from %s passes over steps with nothing to ask', async (page, groups, next) => {
  const editor = show(page, { roll: rollOf(100, 100, { groups }) });
  await editor.press('button', 'Continue');
  expect(editor.getByRole('link', { current: 'step' }).textContent).toContain(next);
});
