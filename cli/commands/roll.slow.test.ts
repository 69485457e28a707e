import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import { afterAll, expect, test, vi } from 'vitest';
import { range } from '@tabella/shared/lists';
import { declareRoll } from './roll.ts';

const folder = mkdtempSync(join(tmpdir(), 'tabella-roll-'));
afterAll(() => rmSync(folder, { recursive: true }));

async function check(content, ...options) {
  const file = join(folder, 'roll.csv');
  writeFileSync(file, content);
  const [stdout, stderr] = [process.stdout, process.stderr].map((to) => vi.spyOn(to, 'write').mockReturnValue(true));
  try {
    const program = new Command();
    declareRoll(program);
    await program.parseAsync(['roll', 'check', file, ...options], { from: 'user' });
    const [output, errors] = [stdout, stderr].map((spy) => spy.mock.calls.map(([text]) => text).join(''));
    return { status: process.exitCode, output, errors };
  } finally {
    process.exitCode = undefined;
    vi.restoreAllMocks();
  }
}

test('a long roll is one JSON object', async () => {
  const addresses = range(450).map((index) => `voter${index}@example.org`);
  const { status, output } = await check(addresses.join('\n'), '--json');
  expect(status).toBe(0);
  expect(JSON.parse(output)).toMatchObject({ voters: addresses.map((email) => ({ email })), problems: [] });
});

test('a problem is shown with the voters, and fails the check', async () => {
  const { status, output } = await check('id,name,weight\n0017,Voter One,3');
  expect(status).toBe(1);
  expect(output).toMatch(/0017 \| Voter One[^]*weights, which add up to/);
});

test('a refusal keeps the keys, and a bad option is wrong usage', async () => {
  const { status, output, errors } = await check('', '--json');
  expect([status, errors]).toEqual([1, 'The file is empty.\n']);
  expect(JSON.parse(output)).toMatchObject({ voters: [], problems: [{ row: 0, message: 'The file is empty.' }] });
  expect((await check('name\nVoter One', '--columns', 'shoe')).status).toBe(2);
});

test('the options that a check suggests settle its problems', async () => {
  const roll = 'Owner;Share;Status\nOwner One;1,250;Active\nOwner One;1,500;Active\nOwner Two;2;Left';
  const options = ['--columns', 'name,weight,status', '--decimal', 'comma', '--leave-out', 'Left'];
  const first = await check(roll);
  expect(first.status).toBe(1);
  for (const option of options) expect(first.output).toContain(option);
  expect((await check(roll, ...options)).output).toContain('--sum-units');
  const { status, output } = await check(roll, ...options, '--sum-units');
  expect(status).toBe(0);
  expect(output).toMatch(/2: \w+ \| Owner One \| 2\.75 [^]*4: \(Left out for status\) Owner Two/);
});
