import { InvalidArgumentError, Option, type Command } from 'commander';
import type { FileMethod } from '@tabella/shared/ballot-files/count-file';
import { wholeNumber } from '../arguments.ts';
import type { CountOptions } from '../count-report.ts';
import { runCommand } from '../output.ts';

const METHODS: readonly FileMethod[] = ['plurality', 'irv', 'stv-scottish', 'schulze'];

function addLot(text: string, earlier: string[][] = []): string[][] {
  const order = text.split(',').map((number) => number.trim());
  if (order.length < 2 || !order.every((number) => /^[1-9]\d*$/.test(number))) {
    throw new InvalidArgumentError("Expected the tied candidates' numbers in the order drawn, such as 3,1.");
  }
  return [...earlier, order];
}

export function declareCount(program: Command): void {
  program
    .command('count')
    .description('count plain ballots from a BLT or PrefLib file, or a Debian tally sheet')
    .argument('<file>', 'the ballots')
    .addOption(new Option('--method <name>', 'the counting rule').choices(METHODS).makeOptionMandatory())
    .option('--seats <number>', "how many to elect (default: the file's; 1 for irv and schulze)", wholeNumber(1, 500))
    .option('--lot <numbers>', 'settle a tie: those tied, most favoured first, such as 3,1; once for each tie', addLot)
    .addOption(
      new Option('--ballot-ids <style>', 'whether a weight follows "(id)" in a BLT file').choices([
        'weighted',
        'unweighted',
      ]),
    )
    .option('--json', 'print one JSON object')
    .action((path: string, options: CountOptions) =>
      runCommand(
        options,
        () => ({ winners: [], tied: [], quota: null, stages: [], pairwise: null }),
        async () => (await import('../count-report.ts')).countReport(path, options),
      ),
    );
}
