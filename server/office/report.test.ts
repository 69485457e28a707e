import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { hasPdftotext } from '@tabella/registrar/testing/pdf';
import { statusOf } from '@tabella/shared/board/status';
import { range } from '@tabella/shared/lists';
import { nth } from '@tabella/shared/testing/forgeries';
import { answer, QUESTION } from '@tabella/shared/testing/parties';
import { openElection } from '@tabella/shared/testing/played-election';
import { reportPdf } from './report.ts';

test.skipIf(!hasPdftotext)('a report says that a false result failed its check, and fits any ballot', async () => {
  const candidates = range(70).map((number) => ({
    id: `c${number}`,
    name: `Ζωή ${number} ${'long '.repeat(number % 30)}end`,
  }));
  const contests = [QUESTION, { id: 'many', kind: 'choose', title: 'Chair) Tj מועצה', candidates }];
  const played = openElection({
    guardians: 1,
    overrides: { quorum: 1 },
    definition: { contests },
    votes: [{ question: answer('yes') }],
  });
  await played.finish();
  const forged = await played.record().forge((entries) => nth(entries, 'result', 0).body.contests[0].total.yes++);
  const outcome = { ...(await forged.verify()), at: '2030-01-01T00:00:00Z', passed: [] };

  const pdf = await reportPdf(statusOf(played.state), { entries: played.state.size, root: '0'.repeat(64), outcome });
  const text = execFileSync('pdftotext', ['-', '-'], { input: pdf, encoding: 'utf8' }).replace(/\s+/g, ' ');
  expect(text).toMatch(
    /NOT verified.*Provisional.*Chair\) Tj □+.*result \(server\): A published result is not what the ballots give/,
  );
  expect(text).not.toContain('every check passed');
  for (const number of range(70)) expect(text).toContain(`Ζωή ${number} `);
});
