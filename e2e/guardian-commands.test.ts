/** Invited guardians who use the command line, on a server that has none of its own. */
import { mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { voteByLink } from '@tabella/cli/simulate/link-voter';
import { hasEnded, SimulatedOfficial, simulatedRoll } from '@tabella/cli/simulate/official';
import { GUARDIAN_OFFICE_ROUTES } from '@tabella/shared/api/guardians';
import { OFFICIAL_ROUTES } from '@tabella/shared/api/official';
import { completeDefinition } from '@tabella/shared/election/definition-file';
import { answer, QUESTION } from '@tabella/shared/testing/parties';
import { startTestInstallation } from './testing/installation.ts';
import { tabellaJson } from './testing/tabella-json.ts';

test('two guardians enrol, make the keys and count, each in a terminal', async () => {
  const [site, home] = [await startTestInstallation({ guardians: 0 }), mkdtempSync(join(tmpdir(), 'tabella-test-'))];
  onTestFinished(() => site.stop().then(() => rmSync(home, { recursive: true })));
  const saved = (name, content) => (writeFileSync(join(home, name), content), join(home, name));
  const env = {
    TABELLA_PASSPHRASE_FILE: saved('passphrase', 'five quite unrelated words\n'),
    TABELLA_GUARDIAN_NOTES: home,
  };
  const guardian = (...words) => tabellaJson(['guardian', ...words], env);
  const visit = (name, ...words) => guardian('visit', join(home, `${name}.json`), ...words);
  const agreeing = ({ json }) => ['--agree', json.questions[0].subject];
  const [office, names] = [new SimulatedOfficial(site, 'bridge'), ['ada', 'ben']];
  const both = (act) => Promise.all(names.map((name) => act(name)));

  await both(async (name) => {
    const params = { ...office.params, invitation: name };
    await office.call(GUARDIAN_OFFICE_ROUTES.invite, params, {
      name,
      email: `${name}@example.org`,
      title: 'Bridge',
      language: 'en',
    });
    const { link } = await office.call(GUARDIAN_OFFICE_ROUTES.link, params, {});
    const { json } = await guardian('enrol', link, '--out', join(home, `${name}.json`));
    expect([json.stage, statSync(json.file).mode & 0o777]).toEqual(['enrolled', 0o600]);
  });
  expect((await visit('ada', '--passphrase-file', saved('wrong', 'some other words'))).json.error).toContain(
    'does not open',
  );

  const definition = completeDefinition({ title: 'Bridge', casting: 'link', contests: [QUESTION], minimumListSize: 1 });
  await office.create(definition, simulatedRoll(definition, 1), true, names);
  const [asked, other] = await both(visit);
  expect(asked).toMatchObject({ status: 1, json: { stage: 'words', words: other.json.words } });
  expect(asked.stderr).toContain(`Your twelve words: ${asked.json.words.join(' ')}`);
  await office.call(OFFICIAL_ROUTES.consent, office.params, { subject: 'words' });
  expect(await both((name) => visit(name, ...agreeing(asked)))).toMatchObject(
    names.map(() => ({ status: 0, json: { stage: 'voting' } })),
  );

  await office.cardsIssued();
  await office.open();
  const { value: card } = await office.cards().next();
  const { receipt } = await voteByLink(site.transport, office.id, card, [answer('yes')]);
  await office.close();
  const box = await visit('ada', '--receipt', saved('receipt.json', JSON.stringify(receipt)));
  expect(box.stderr).toContain('Voting was closed early');
  const firstCount = await visit('ada', ...agreeing(box));
  expect(firstCount.json.error).toContain('Is this the first time');
  expect(await visit('ada', '--once', ...agreeing(firstCount))).toMatchObject({ status: 0, json: { stage: 'count' } });
  const last = await both((name) => visit(name, ...agreeing(box), ...agreeing(firstCount)));
  expect(last).toMatchObject(names.map(() => ({ status: 0, json: { stage: 'counted' } })));
  expect((await office.until('the result', hasEnded)).status.result.contests[0].total).toMatchObject({ yes: 1, no: 0 });
});
