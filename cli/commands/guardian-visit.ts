/** The commands of a guardian who is invited to one election, and runs no service. */
import { homedir } from 'node:os';
import { join } from 'node:path';
import { Option, type Command } from 'commander';
import { GUARDIAN_PAGE_FILE } from '@tabella/shared/page-policy';
import { oneMore } from '../arguments.ts';
import { runCommand } from '../output.ts';
import type { VisitOptions } from '../visit/visit-command.ts';

const notesOption = (): Option =>
  new Option('--notes <folder>', 'where this machine remembers what each key has signed')
    .env('TABELLA_GUARDIAN_NOTES')
    .default(join(homedir(), '.tabella-guardian'), '~/.tabella-guardian');

const noKeys = (): object => ({});

export function declareGuardianVisits(guardian: Command, passphraseOption: () => Option): void {
  const commands = () => import('../visit/visit-command.ts');

  guardian
    .command('page')
    .description('write the page with which an invited guardian takes part, and print its SHA-256')
    .option('--out <file>', 'where to write it', GUARDIAN_PAGE_FILE)
    .option('--json', 'print one JSON object')
    .action((options: { out: string; json?: boolean }) =>
      runCommand(options, noKeys, async () => (await import('../visit/page-command.ts')).pageCommand(options)),
    );

  guardian
    .command('enrol')
    .description("answer an invitation without the page: make the election's key file")
    .argument('<link>', "the invitation's link, in quotes")
    .option('--out <file>', 'the key file (default: named after you and the election)')
    .addOption(passphraseOption())
    .addOption(notesOption())
    .option('--json', 'print one JSON object')
    .action((link: string, options: VisitOptions) =>
      runCommand(options, noKeys, async () => (await commands()).enrolCommand(link, options)),
    );

  guardian
    .command('visit')
    .description("do an invited guardian's part of the key ceremony or the count, as the page does")
    .argument('<key-file>', 'made by the page, or by "enrol"')
    .addOption(passphraseOption())
    .option('--once', 'leave as soon as nothing is needed of you, and do not wait for the others')
    .option('--receipt <file>', "count only if the board extends this voter's receipt; may be repeated", oneMore)
    .option('--agree <subject>', 'answer yes to a question that an earlier run printed; may be repeated', oneMore)
    .addOption(notesOption())
    .option('--json', 'print one JSON object')
    .action((file: string, options: VisitOptions) =>
      runCommand(options, noKeys, async () => (await commands()).visitCommand(file, options)),
    );
}
