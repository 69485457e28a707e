/** The one place outside the lab that loads it, and only once one of these commands runs. */
import type { Command } from 'commander';
import { wholeNumber } from '../arguments.ts';
import { progress, runCommand } from '../output.ts';

const lab = () => import('@tabella/lab/node/commands');

/** The lab judges the range, and says why. */
const bitCount = (text: string): number => (/^\d+$/.test(text) ? Number(text) : NaN);

interface ServeOptions {
  readonly host: string;
  readonly port: number;
  readonly data: string;
  readonly bits?: number;
}

async function serve({ host, port, data, bits }: ServeOptions): Promise<void> {
  const { claimFolder } = await import('../local/data-folder.ts');
  const { runUntilStopped } = await import('../party/service-process.ts');
  claimFolder(data, ['challenges']);
  const running = await (await lab()).serve({ host, port, folder: data, bits });
  runUntilStopped(running);
  console.log(`The lab is at http://${host.includes(':') ? `[${host}]` : host}:${running.port}`);
  if (host === '127.0.0.1') console.log('To let phones on your network reach it, start it with --host 0.0.0.0.');
}

export function declareLab(program: Command): void {
  const command = program.command('lab').description('measure what cryptography costs a device, and how strong it is');
  command
    .command('serve')
    .description('serve the device check and the strength check to browsers')
    .option('--host <address>', 'the address to listen on', '127.0.0.1')
    .option('--port <number>', 'the port to listen on', wholeNumber(0, 65_535), 8070)
    .option('--data <folder>', 'where challenges and their points are kept', 'lab-data')
    .option('--bits <number>', 'open a challenge of this size, unless one is open', bitCount)
    .action(serve);

  command
    .command('schemes')
    .description('time a ballot in each suite, twelve lattice schemes and three from libraries')
    .argument('[names...]', 'suites, schemes or "toolbox"; all if none')
    .option('--milliseconds <number>', 'how long to time each', wholeNumber(1, 3_600_000), 1000)
    .option('--trials <number>', 'the fewest encryptions from which a failure rate is taken', wholeNumber(1, 1e9), 100)
    .option('--json', 'print one JSON object')
    .action((names: string[], options: { milliseconds: number; trials: number; json?: boolean }) =>
      runCommand(
        options,
        () => ({ schemes: [] }),
        async () => (await lab()).schemes(names, options, progress),
      ),
    );

  command
    .command('rho')
    .description("draw an elliptic-curve challenge, and solve it with Pollard's rho")
    .requiredOption('--bits <number>', 'the size of its group', bitCount)
    .option('--threads <number>', 'how many cores to use (default: all)', wholeNumber(1, 1024))
    .option('--json', 'print one JSON object')
    .action((options: { bits: number; threads?: number; json?: boolean }) =>
      runCommand(
        options,
        () => ({ solved: false, steps: 0, expectedSteps: null, stepsPerSecond: null }),
        async () => (await lab()).rho(options.bits, options.threads, progress),
      ),
    );

  command
    .command('strength')
    .description('time rho on a 112-bit curve, beside native code, and extrapolate to larger ones')
    .option('--milliseconds <number>', 'how long to time each rate', wholeNumber(1, 3_600_000), 1000)
    .option('--challenges <number>', 'how many small ones to compare with theory', wholeNumber(2, 1e6), 500)
    .option('--json', 'print one JSON object')
    .action((options: { milliseconds: number; challenges: number; json?: boolean }) =>
      runCommand(
        options,
        () => ({ byWalks: [], byTableSize: [], extrapolation: [] }),
        async () => (await lab()).strength(options.milliseconds, options.challenges, progress),
      ),
    );
}
