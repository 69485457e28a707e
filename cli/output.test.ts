import { afterEach, expect, test, vi } from 'vitest';
import { fail } from '@tabella/shared/refusal';
import { commandLine, runCommand, UsageError } from './output.ts';

afterEach(() => {
  vi.restoreAllMocks();
  process.exitCode = undefined;
});

const report = (ok) => () => ({ ok, json: { verified: ok }, text: 'In words' });
const failure = (error) => ({ verified: false, error });

test.each([
  ['a report that is ok', 0, report(true), { verified: true }, 'In words\n'],
  ['a failed check', 1, report(false), { verified: false }, 'In words\n'],
  ['a refusal', 1, () => fail('not-found', 'No such file.'), failure('No such file.'), ''],
  ['a bug', 1, () => Promise.reject(new TypeError('Broken')), failure('Broken'), ''],
  ['wrong usage', 2, () => Promise.reject(new UsageError('Give --url.')), failure('Give --url.'), ''],
])('%s ends with status %i, and with --json in one object', async (_what, status, command, object, words) => {
  const [output] = [process.stdout, process.stderr].map((stream) => vi.spyOn(stream, 'write').mockReturnValue(true));
  for (const json of [true, false]) {
    output.mockClear();
    process.exitCode = undefined;
    await runCommand({ json }, () => ({ verified: false }), command);
    expect([process.exitCode, output.mock.calls.join('')]).toEqual([
      status,
      json ? `${JSON.stringify(object)}\n` : words,
    ]);
  }
});

test('a command to paste quotes the paths that need it', () => {
  expect(commandLine('tabella', 'verify', 'My files/record', 'C:\\votes')).toBe(
    'tabella verify "My files/record" C:\\votes',
  );
});
