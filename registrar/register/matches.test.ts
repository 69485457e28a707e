import { beforeEach, expect, test } from 'vitest';
import { RollChange } from '@tabella/shared/api/registrar';
import { range } from '@tabella/shared/lists';
import { playedRegister } from '../testing/played-register.ts';

const person = (id, name, email = '') => ({ id, name, email, group: '' });
const ROLL = [
  person('0017', 'Member 1', 'm1@example.org'),
  person('0018', 'Zoë Müller'),
  person('0019', 'Member 3', 'm3@example.org'),
  person('m4@example.org', 'Member 4'),
];

let election, changes;
const accept = (change, isDeclined?) =>
  election.register.accept(RollChange.parse({ id: `change-${changes++}`, ...change }), election.state, isDeclined);
const add = (...details) => accept({ add: [person(...details)] });

beforeEach(async () => {
  [election, changes] = [playedRegister({ paper: { withoutCard: 0 } }), 0];
  await election.issue({ id: 'first', add: ROLL });
  election.played.open();
});

test('a late voter who resembles a listed one gets no second card', async () => {
  election.vote('0017');
  for (const [listed, ...late] of [
    ['0017', 'derived', 'Member 1', 'm1@example.org'],
    ['0017', 'derived', '', 'M1@Example.org'],
    ['0017', 'derived', 'A Nickname', 'm1@example.org'],
    ['0017', 'derived', 'Member 1', 'work@example.org'],
    ['0017', '17', 'Someone'],
    ['0018', 'derived', 'MULLER, Zoe'],
    ['m4@example.org', 'derived', '', 'm4@example.org'],
  ])
    await expect(add(...late)).rejects.toThrow(`may be on the roll already, as "${listed}"`);
  expect(election.register.changes).toHaveLength(1);
  await accept({ add: [person('20', '', 'new@example.org'), person('21', 'Member 5')] });
});

test('nor one who resembles a voter who is waiting, struck off, on paper, or has another address now', async () => {
  const { issue } = election;
  await add('waiting', 'Late One', 'late@example.org');
  await issue({ id: 'left', revoke: ['0018'] });
  await issue({ id: 'opened', revoke: ['0019'], paper: true });
  await issue({ id: 'moved', replace: ['0017'], addresses: [{ id: '0017', email: 'moved@example.org' }] });
  await accept({ replace: ['0017'], addresses: [{ id: '0017', email: 'pending@example.org' }] });
  election.register = election.reopen();
  await expect(add('x', 'Zoë Müller')).rejects.toThrow('as "0018"');
  for (const [name, listed] of Object.entries({
    late: 'waiting',
    m3: '0019',
    m1: '0017',
    moved: '0017',
    pending: '0017',
  }))
    await expect(add('x', '', `${name}@example.org`)).rejects.toThrow(`as "${listed}"`);
});

test('nor one who is in the change twice', async () => {
  const twins = [person('x', 'Late One', 'late@example.org'), person('y', 'One, Late', 'LATE@example.org')];
  await expect(accept({ add: twins })).rejects.toThrow('"y" (One, Late) may be on the roll already, as "x"');
  await accept({ add: [twins[0], person('y', 'Late Two', 'late@example.org')] });
});

test('an override must name each match, so it covers nobody who came since', async () => {
  const sibling = (id, ...from) => ({ add: [person(id, `Sibling ${id}`, 'm1@example.org')], distinct: [{ id, from }] });
  await expect(accept(sibling('x', '0019'))).rejects.toThrow('as "0017"');
  await election.issue({ id: 'sibling', ...sibling('x', '0017') });
  await expect(accept(sibling('y', '0017'))).rejects.toThrow('as "x"');
  await accept(sibling('y', '0017', 'x'));
  expect(election.state.cardCounts.live).toBe(5);
  await expect(accept({ add: [ROLL[0]], distinct: [{ id: '0017', from: ['0017'] }] })).rejects.toThrow(
    'is on the roll already',
  );
});

test('a crowd at one address does not hide the voter with the same name', async () => {
  const { register, state } = playedRegister();
  const crowd = range(20).map((number) => person(`c${number}`, `Clerk ${number}`, 'office@example.org'));
  await register.accept(RollChange.parse({ id: 'first', add: crowd }), state);
  const late = RollChange.parse({ id: 'late', add: [person('x', 'Clerk 9', 'office@example.org')] });
  await expect(register.accept(late, state)).rejects.toThrow('already, as "c9"');
});

test('a declined change matches nobody', async () => {
  await add('wrong', 'Late One', 'late@example.org');
  await accept({ add: [person('right', 'Late One', 'late@example.org')] }, ({ id }) => id === 'change-0');
  expect(election.register.changes).toHaveLength(3);
});

test('a voter is not reinstated unnoticed beside whoever was added in their place', async () => {
  await election.issue({ id: 'left', revoke: ['0018'] });
  await accept({ add: [person('again', 'Zoë Müller')], distinct: [{ id: 'again', from: ['0018'] }] });
  await expect(accept({ replace: ['0018'], reinstate: true })).rejects.toThrow('as "again"');
});
