import { fileURLToPath } from 'node:url';
import { Command } from 'commander';
import { afterEach, expect, test, vi } from 'vitest';
import { declareCount } from './count.ts';

const fixture = (name) => fileURLToPath(new URL(`../../shared/ballot-files/testing/${name}`, import.meta.url));

async function tabellaCount(name, ...options) {
  const printed = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) {
    vi.spyOn(process[stream], 'write').mockImplementation((text) => Boolean((printed[stream] += text)));
  }
  const program = new Command().exitOverride();
  declareCount(program);
  await program.parseAsync(['count', fixture(name), ...options], { from: 'user' });
  return { ...printed, status: process.exitCode };
}

afterEach(() => {
  vi.restoreAllMocks();
  process.exitCode = undefined;
});

test('prints the keys that scripts rely on', async () => {
  const { stdout, status } = await tabellaCount('ward.blt', '--method', 'stv-scottish', '--json');
  const report = JSON.parse(stdout);
  expect([status, report]).toMatchObject([0, { winners: [1, 2], tied: [], quota: 11, pairwise: null, blank: 2 }]);
  expect(report.stages[1].votes).toEqual(['11.00000', '7.75000', '5.93750', '6.00000']);
});

test('shows a tie, and goes on after a lot', async () => {
  const tied = await tabellaCount('tally.txt', '--method', 'plurality');
  expect(tied.stdout).toMatch(/No winner yet\.\nTied:\n {2}\[1\] Candidate Á\n.*--lot/s);
  const settled = await tabellaCount('tally.txt', '--method', 'plurality', '--lot', '3,1,2');
  expect(settled.stdout).toMatch(/Elected:\n {2}\[3\] Candidate C\n$/);
});

test.each([
  ['ward.blt', ['--lot', '1,2'], /settles no tie/],
  ['ward.blt', ['--seats', '5'], /more seats \(5\) than candidates \(4\)/],
  ['missing.blt', [], /no such file/],
  ['.', [], /is a folder/],
])('refuses %s %j with one JSON object and status 1', async (name, options, cause) => {
  const { stdout, stderr, status } = await tabellaCount(name, '--method', 'stv-scottish', '--json', ...options);
  expect([status, JSON.parse(stdout)]).toMatchObject([
    1,
    { winners: [], tied: [], stages: [], error: expect.stringMatching(cause) },
  ]);
  expect(stderr).toMatch(cause);
});

test('an unknown method is wrong usage', async () => {
  await expect(tabellaCount('ward.blt', '--method', 'borda')).rejects.toThrow(/Allowed choices are/);
});
