import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import type { Command } from 'commander';
import { accepted, fail } from '@tabella/shared/refusal';
import { runCommand, type Report } from '../output.ts';

async function check(file: string): Promise<Report> {
  const [{ MAX_DEFINITION_BYTES, readDefinition }, { resultSizeProblem }, { localiser }] = await Promise.all([
    import('@tabella/shared/election/definition-file'),
    import('@tabella/shared/drafts/result-size'),
    import('@tabella/shared/exports/names'),
  ]);
  // `end` is inclusive: one byte over the limit is enough for the reader to refuse the file.
  const definition = accepted(readDefinition(await buffer(createReadStream(file, { end: MAX_DEFINITION_BYTES }))));
  const tooLarge = resultSizeProblem(definition);
  if (tooLarge) fail('too-large', tooLarge);
  const { title, suite, languages, opensAt, closesAt, contests, styles, units } = definition;
  const { paper, delivery, keepStruckOff = true } = definition;
  const say = localiser(definition);
  const lines = [
    `${say(title)} (${suite}; ${languages.join(', ')})`,
    `Opens: ${opensAt ?? 'not set'}`,
    `Closes: ${closesAt ?? 'not set'}`,
    ...contests.map((contest) => `Contest ${contest.id} (${contest.kind}): ${say(contest.title)}`),
    ...styles.map((style) => `Style ${style.id}: ${style.contests.join(', ')}`),
    `Reporting units: ${units.map(({ id }) => id).join(', ')}`,
    `Cards: ${delivery ?? 'email, or print if the roll has no address'}`,
    `Votes on paper: ${paper ? `from voters who are marked, and at most ${paper.withoutCard} who never had a card` : 'none'}`,
    `Voters struck off after opening: ${keepStruckOff ? 'still eligible' : 'not eligible'}`,
  ];
  return { ok: true, json: { definition }, text: lines.join('\n') };
}

export function declareDefinition(program: Command): void {
  program
    .command('definition')
    .description('work with election definitions')
    .command('check')
    .description('show how an election definition would be read')
    .argument('<file>', 'the definition, in JSON')
    .option('--json', 'print one JSON object, with every default filled in')
    .action((file: string, options: { json?: boolean }) =>
      runCommand(
        options,
        () => ({ definition: null }),
        () => check(file),
      ),
    );
}
