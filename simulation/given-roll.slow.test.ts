import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { addPaperVotes } from '@tabella/cli/simulate/paper-votes';
import { castAllVotes, countVotes, prepareElection } from '@tabella/cli/simulate/run-election';
import { scenarioOf } from '@tabella/cli/simulate/scenario';
import { packagePath } from '@tabella/native/package-root';
import { isMadeUp } from '@tabella/shared/election/simulated-roll';
import { range } from '@tabella/shared/lists';
import { scratchFolder } from '@tabella/service/testing/scratch';
import { startInProcess } from './installation.ts';

const example = (name) => packagePath('examples', name);
const OWNERS = { election: example('owners.json'), roll: example('owners.csv') };
const show = () => undefined;

function fileWith(text) {
  const file = join(scratchFolder(), 'given');
  writeFileSync(file, text);
  return file;
}

test('nothing that names or reaches a person is taken from the roll, and everyone votes', async () => {
  const { roll } = await scenarioOf(OWNERS);
  expect(roll.voters.every(isMadeUp)).toBe(true);
  expect([roll.online.size, roll.onPaper.size, roll.voters.filter(({ proxy }) => proxy).length]).toEqual([210, 30, 20]);
});

test.each([
  [{ roll: OWNERS.roll }, '--roll needs --election'],
  [{ paper: 3 }, 'go with --roll'],
  [{ ...OWNERS, voters: 211 }, 'more than the 210 on the roll who can vote online'],
  [{ ...OWNERS, paper: 209 }, 'more than the 208 voters who neither have a proxy nor are one'],
  [{ election: example('referendum.json'), roll: example('roll.csv'), paper: 1 }, 'allows votes on paper'],
  [{ ...OWNERS, roll: example('roll.csv') }, 'Contest "lift": The roll has no column “Building”'],
  [{ ...OWNERS, election: example('referendum.json') }, 'The roll names a proxy for'],
])('options that do not fit are refused at once: %#', async (options, cause) => {
  await expect(scenarioOf(options)).rejects.toThrow(cause);
});

test.each(['weight', 'heads'])('paper adds up to what its voters meant in every kind of contest, by %s', async (by) => {
  const { styles, units, reportByUnit, contests, ...rest } = JSON.parse(
    readFileSync(example('every-contest.json'), 'utf8'),
  );
  const definition = {
    ...rest,
    casting: 'link',
    paper: {},
    exactTotals: true,
    contests: contests.map((each) => ({ ...each, by })),
  };
  const rows = range(9, 1).map((number) => `Member ${number},member${number}@example.org,${1 + (number % 3)}`);
  const roll = fileWith(['Name,Email,Weight', ...rows].join('\n'));
  const scenario = await scenarioOf({ election: fileWith(JSON.stringify(definition)), roll, voters: 2, paper: 6 });
  const site = await startInProcess({ guardians: 1 });
  onTestFinished(() => site.stop());
  const office = await prepareElection(site, scenario, { show });
  const { intent } = await castAllVotes(site, office, scenario, show);
  expect(intent.gives(await countVotes(office, show))).toBe(false);
  await addPaperVotes(office, intent.paper);
  const { report, lists } = await site.verifyElection(office.id);
  expect(report.failures).toEqual([]);
  expect(intent.matches(report.result, lists)).toBe(true);
});
