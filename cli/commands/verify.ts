import type { Command } from 'commander';
import { oneMore } from '../arguments.ts';
import { runCommand, UsageError } from '../output.ts';
import { unreadRecord } from '../verify/unread-record.ts';

/** As a card prints it, or as the JSON gives it. */
export function readFingerprint(typed: string): string {
  const digits = typed.replace(/[\s:\p{Pd}]/gu, '').toLowerCase();
  if (/^[0-9a-f]{64}$/.test(digits)) return digits;
  throw new UsageError('A fingerprint has 64 hexadecimal digits. Put it in quotes if you type its spaces.');
}

export function declareVerify(program: Command): void {
  program
    .command('verify')
    .description("check an election's record, from the cards to the result")
    .argument('<record>', "a folder, a tar archive, or the address of the election's page")
    .option('--json', 'print one JSON object')
    .option('--fingerprint <hex>', 'fail unless the election has this fingerprint, as printed on a card')
    .option('--against <file>', 'fail unless its board extends this receipt or checkpoint; may be repeated', oneMore)
    .action((location: string, options: { json?: boolean; fingerprint?: string; against?: string[] }) =>
      runCommand(options, unreadRecord, async () => {
        const fingerprint = options.fingerprint === undefined ? undefined : readFingerprint(options.fingerprint);
        const { verifyCommand } = await import('../verify/verify-command.ts');
        return verifyCommand(location, { fingerprint, against: options.against });
      }),
    );
}
