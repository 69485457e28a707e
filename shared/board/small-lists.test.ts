import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { sum } from '../count/exact.ts';
import { range } from '../lists.ts';
import { undecidedLists } from '../protocol/progress.ts';
import { statusOf } from '../protocol/status.ts';
import { poolUnits } from '../tally/shuffle/pools.ts';
import { shuffleOf } from '../tally/shuffle/state.ts';
import { onionsOf, turnsOf } from '../tally/trip-wires/state.ts';
import { answer, COUNCIL, picks, QUESTION } from '../testing/parties.ts';
import { PlayedElection } from '../testing/played-election.ts';
import { PlayedOnions } from '../testing/played-onions.ts';
import { expectRefused } from '../testing/snapshot.ts';
import { awaitedParties } from './state.ts';

const [YES, NO] = ['yes', 'no'].map((given) => ({ question: answer(given), council: picks('a', 'b') }));

/** Each voter is `[place, choices]`. The box is closed. */
function closed(played, voters) {
  const cards = played.issue(voters.map(([place]) => place));
  played.open();
  voters.forEach(([, choices], index) => played.vote(cards[index], choices));
  return played.close().endCards();
}
const times = (count, place, choices) => range(count).map(() => [place, choices]);

describe('small units', () => {
  const unitsOf = (sizes) => sizes.map((size, place) => ({ unit: `u${place}`, ballots: range(size).map(() => place) }));
  const pooled = (sizes) => poolUnits(unitsOf(sizes), 5).map(({ unit, pool }) => pool?.join('+') ?? unit);

  it('are pooled with the next smallest, until the minimum is met', () => {
    expect(pooled([9, 1, 6, 0])).toEqual(['u0', 'u1+u2']);
    expect(pooled([1, 9, 2, 2])).toEqual(['u0+u2+u3', 'u1']);
    expect(pooled([3, 3, 3, 3, 5])).toEqual(['u0+u1', 'u2+u3', 'u4']);
    expect(pooled([1, 5, 5])).toEqual(['u0+u1', 'u2']);
    expect(pooled([1, 1])).toEqual(['u0+u1']);
  });

  it('so that no list is small unless the whole contest is, and no ballot is lost', () => {
    fc.assert(
      fc.property(fc.array(fc.nat(8), { maxLength: 12 }), (sizes) => {
        const lists = poolUnits(unitsOf(sizes), 5);
        expect(lists.flatMap(({ ballots }) => ballots).sort()).toEqual(
          unitsOf(sizes)
            .flatMap(({ ballots }) => ballots)
            .sort(),
        );
        expect(lists.every(({ ballots }) => ballots.length >= Math.min(5, sum(sizes)))).toBe(true);
      }),
    );
  });

  const units = ['north', 'south', 'isle', 'empty'].map((id) => ({ id }));
  const voters = [...times(3, { unit: 'north' }, YES), [{ unit: 'isle' }, NO], ...times(2, { unit: 'south' }, YES)];
  const counted = async (version) => {
    const definition = { contests: [QUESTION], units, reportByUnit: true, minimumListSize: 2 };
    const played = closed(new PlayedElection({ guardians: 1, definition, version }).ceremony(), voters);
    return (await (await played.signBox().count()).record().verify()).result.contests[0];
  };

  it('never show the vote of a unit with one ballot', async () => {
    expect(await counted(2)).toMatchObject({
      total: { yes: 5, no: 1 },
      units: [
        { unit: 'north', result: { yes: 3, no: 0 } },
        { unit: 'empty', result: { yes: 0, no: 0 } },
      ],
      pools: [{ units: ['south', 'isle'], result: { yes: 2, no: 1, turnout: { eligible: 3 } } }],
    });
  });

  it('stay apart in an election that began under version 1', async () => {
    expect((await counted(1)).units.map(({ unit }) => unit)).toEqual(units.map(({ id }) => id));
  });
});

const styles = [
  { id: 'all', contests: ['question'] },
  { id: 'few', contests: ['question', 'council'] },
];

describe('a contest that is too small as a whole', () => {
  function counting(oneMachine, guardians = 1) {
    const definition = { contests: [QUESTION, COUNCIL], styles, minimumListSize: 2 };
    const played = new PlayedElection({ guardians, definition, overrides: { oneMachine } }).ceremony();
    return closed(played, [...times(2, { style: 'all' }, YES), [{ style: 'few' }, NO]]).signBox();
  }

  it.each([true, false])('is withheld while the rest come out (one machine: %s)', async (oneMachine) => {
    const played = counting(oneMachine);
    expect(undecidedLists(statusOf(played.state))).toEqual([1]);
    expectRefused(played, played.sign('server', 'withheld', { list: 0 }), 'forbidden', /enough ballots/);
    await played.shuffle(shuffleOf(played.state).lists[1], 'guardian-1');
    played.post('server', 'withheld', { list: 1 });
    await expect(played.decrypt(shuffleOf(played.state).lists[1], 'guardian-1')).rejects.toThrow('withheld');
    expect(played.offer(played.sign('server', 'consent', { subject: 'small-list', list: 1 }))).toBeDefined();
    expect(undecidedLists(statusOf(played.state))).toEqual([]);

    const { ok, result } = await (await played.count()).record().verify();
    expect([ok, result.withheld]).toEqual([true, [{ contest: 'council', ballots: 1 }]]);
    expect(result.contests).toMatchObject([{ contest: 'question', total: { yes: 2, no: 1 } }]);
  });

  it('is opened on one machine only after a consent of its own, and then for good', async () => {
    const played = counting(true);
    await expect(played.count()).rejects.toThrow('only with consent');
    played.post('server', 'consent', { subject: 'small-list', list: 1 });
    expectRefused(played, played.sign('server', 'withheld', { list: 1 }), 'out-of-turn');
    expect((await played.count()).state.result.contests[1].total.winners).toEqual(['a', 'b']);
  });

  it('is withheld only by a quorum, even if some operators would have opened it', async () => {
    const played = counting(false, 4);
    const [large, small] = shuffleOf(played.state).lists;
    for (const id of played.quorum) for (const list of [large, small]) await played.shuffle(list, id);
    for (const id of played.quorum) await played.decrypt(large, id);
    for (const id of ['guardian-1', 'guardian-2']) played.post(id, 'list-consent', { list: 1 });
    expectRefused(played, played.sign('guardian-1', 'list-consent', { list: 1 }), 'out-of-turn');
    const early = { list: 1, shuffle: small.chain[2].index, shares: '0'.repeat(64), proof: '' };
    expectRefused(played, played.sign('guardian-1', 'decryption', early), 'out-of-turn', /only with consent/);
    expectRefused(played, played.sign('guardian-1', 'withheld-confirmation', { list: 1 }), 'out-of-turn');

    played.post('server', 'withheld', { list: 1 });
    expectRefused(played, played.sign('guardian-3', 'list-consent', { list: 1 }), 'out-of-turn');
    for (const id of played.quorum) {
      await expect(played.publish()).rejects.toThrow('A result needs every list');
      played.post(id, 'withheld-confirmation', { list: 1 });
    }
    expect((await played.publish()).state.result.withheld).toHaveLength(1);
  });

  it('cannot be withheld by a server that has read it, and has cut its chain', async () => {
    const played = counting(false);
    await played.shuffle(shuffleOf(played.state).lists[1], 'guardian-1');
    await played.decrypt(shuffleOf(played.state).lists[1], 'guardian-1');
    played.post('server', 'mix-turn', { list: 1, keep: 0, guardian: 'guardian-1' });
    expectRefused(played, played.sign('server', 'withheld', { list: 1 }), 'out-of-turn');
  });
});

describe('a small list of onions', () => {
  async function mixing(majority, { oneMachine = true, guardians = 1, cheat } = {}) {
    const definition = { contests: [QUESTION, COUNCIL], styles, minimumListSize: 2, tripWires: 2 };
    const played = await new PlayedOnions({ guardians, auditors: 1, definition, overrides: { oneMachine } }).run();
    return closed(played, [...majority.map((choices) => [{ style: 'all' }, choices]), [{ style: 'few' }, NO]]).run(
      cheat,
    );
  }
  const withheld = async (played) => {
    played.post('server', 'withheld', { list: 1 });
    return (await (await played.run()).publish()).record().verify();
  };

  it("keeps its guardians' layers until there is consent", async () => {
    const played = await mixing([YES, YES]);
    expect(onionsOf(played.state).lists.map(({ stages }) => stages.length)).toEqual([2, 0]);
    expect(played.mixers.flatMap((id) => turnsOf(played.state, id))).toEqual([]);
    played.post('server', 'consent', { subject: 'small-list', list: 1 });
    const { result } = await (await (await played.run()).publish()).record().verify();
    expect(result.contests).toMatchObject([{ total: { yes: 2, no: 1 }, unopened: 0 }, { contest: 'council' }]);
  });

  it('is withheld, and a contest that it cannot turn is counted without it', async () => {
    const { result } = await withheld(await mixing([YES, YES, YES, YES]));
    expect(result.withheld).toEqual([{ contest: 'council', ballots: 1 }]);
    expect(result.contests).toMatchObject([{ total: { yes: 4, no: 0, outcome: 'accepted' }, unopened: 1 }]);
  });

  it('lets no auditor reveal until every guardian has confirmed, so that none mixes it on a fork', async () => {
    const declines = (draft, id) =>
      id === 'guardian-2' && !draft.type.startsWith('mix') && draft.body.list === 1 ? false : undefined;
    const played = await mixing([YES, YES], { oneMachine: false, guardians: 2, cheat: declines });
    played.post('server', 'withheld', { list: 1 });
    await played.run(declines);
    expect([awaitedParties(played.state), onionsOf(played.state).reveals.size]).toEqual([['guardian-2'], 0]);
    const [, list] = onionsOf(played.state).lists;
    expect([list.tripWires.size, list.stages]).toEqual([0, []]);
    expect((await (await (await played.run()).publish()).record().verify()).ok).toBe(true);
  });
});

it('an auditor lays trip wires for the ballots that a list has', async () => {
  const options = { guardians: 1, auditors: 1, definition: { tripWires: 2 }, overrides: { tripWiresPerBallot: 3 } };
  const played = await closed(await new PlayedOnions(options).run(), times(3, {}, YES)).run();
  expect(onionsOf(played.state).lists[0].stages.map(({ count }) => count)).toEqual([12, 12]);
  expect((await (await played.publish()).record().verify()).risks[0]).toMatchObject({ ballots: 3, tripWires: 9 });
});

it.each([PlayedElection, PlayedOnions])(
  'on one machine, weak safeguards stop the keys until accepted',
  async (Played) => {
    const played = new Played({ acceptsWeakness: false, overrides: { oneMachine: true } });
    const [type, body] = played.mixers
      ? Object.values(await played.workOf('guardian-1').take({ action: 'keys' }))
      : ['key-commitment', { hash: '0'.repeat(64) }];
    expectRefused(played, played.sign('guardian-1', type, body), 'out-of-turn');
    played.post('server', 'consent', { subject: 'weak-safeguards' });
    expect(played.offer(played.sign('guardian-1', type, body))).toBeUndefined();
  },
);
