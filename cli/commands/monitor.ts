import type { Command } from 'commander';
import { oneMore, webAddress, wholeNumber } from '../arguments.ts';
import type { MonitorOptions } from '../monitor/monitor.ts';
import { runCommand } from '../output.ts';
import { readFingerprint } from './verify.ts';

export function declareMonitor(program: Command): void {
  program
    .command('monitor')
    .description('check, at random intervals, the code that a server sends to voters, and that its boards only grow')
    .argument('<url>', "a server, or one election's page", webAddress)
    .option('--once', 'check once, and end')
    .option('--every <seconds>', 'the mean pause between checks', wholeNumber(1, 86_400), 300)
    .option('--state <folder>', "keep each board's newest checkpoint here between runs, and the evidence of a fork")
    .option('--release <folder>', "a dist/client built from source (default: this program's); may be repeated", oneMore)
    .option('--against <file>', 'a receipt or checkpoint that its board must extend; may be repeated', oneMore)
    .option('--fingerprint <hex>', 'fail unless the election has this fingerprint, as printed on a card')
    .option('--json', 'print one JSON object at the end')
    .action((address: string, options: MonitorOptions & { json?: boolean }) =>
      runCommand(
        options,
        (message) => ({ ok: false, failures: [{ check: 'settings', election: null, message }], elections: [] }),
        async () => {
          const fingerprint = options.fingerprint === undefined ? undefined : readFingerprint(options.fingerprint);
          return (await import('../monitor/monitor.ts')).monitor(address, { ...options, fingerprint });
        },
      ),
    );
}
