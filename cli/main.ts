import { readFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { Command, CommanderError } from 'commander';
import { packagePath } from '@tabella/native/package-root';
import { declareBackup, declareRestore } from './commands/backup.ts';
import { declareCount } from './commands/count.ts';
import { declareBench } from './commands/bench.ts';
import { declareAuditor, declareGuardian, declareRegistrar, declareServer } from './commands/party.ts';
import { declareDefinition } from './commands/definition.ts';
import { declareMonitor } from './commands/monitor.ts';
import { declareLab } from './commands/lab.ts';
import { declareRoll } from './commands/roll.ts';
import { declareSimulate } from './commands/simulate.ts';
import { declareStart, declareWelcome } from './commands/start.ts';
import { declareVerify } from './commands/verify.ts';
import { EXIT, reportError } from './output.ts';

// Each command declares its options here and imports its work only when it runs, so that every one starts quickly.
const COMMANDS: ((program: Command) => void)[] = [
  declareStart,
  declareSimulate,
  declareVerify,
  declareMonitor,
  declareCount,
  declareDefinition,
  declareRoll,
  declareBench,
  declareLab,
  declareServer,
  declareGuardian,
  declareAuditor,
  declareRegistrar,
  declareWelcome,
  declareBackup,
  declareRestore,
];

// On a machine with much memory, V8 lets garbage grow to several times what is live: with a large board, gigabytes.
setFlagsFromString('--heap-growing-percent=100');

const { version } = JSON.parse(readFileSync(packagePath('package.json'), 'utf8')) as { version: string };
const program = new Command('tabella')
  .description('Remote e-voting that nobody has to take on trust')
  .version(version)
  .exitOverride();
for (const declare of COMMANDS) declare(program);

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.usage;
    if (error.exitCode !== 0 && process.argv.includes('--json')) console.log(JSON.stringify({ error: error.message }));
  } else {
    reportError(error);
  }
}
