import { Option, type Command } from 'commander';
import type { Role } from '@tabella/shared/party/self';
import type { RestoreOptions } from '../local/restore.ts';
import { runCommand } from '../output.ts';
import type { MachineOptions } from '../party/backup-key.ts';
import type { BackupOptions } from '../party/backups.ts';

const backupKeyOption = (): Option =>
  new Option('--backup-key-file <file>', 'holds the backup key; without it, you are asked');

const ABOUT = {
  backup: 'write an encrypted backup, which its passphrase opens; it may be running',
  drill: 'prove that a backup opens and holds its keys; this changes nothing',
  restore: 'bring it back from a backup, into an empty folder',
} as const;

export function declareBackups(party: Command, role: Role, folderOptions: () => Option[]): void {
  for (const name of ['backup', 'drill', 'restore'] as const) {
    const command = party.command(name).description(ABOUT[name]).argument('<file>', 'the backup');
    for (const option of folderOptions()) command.addOption(option);
    if (name !== 'backup') command.addOption(backupKeyOption());
    if (name !== 'backup' && role !== 'server')
      command.option('--party <id>', 'which one to take from a backup of a whole machine, such as guardian-2');
    command.option('--json', 'print one JSON object').action((file: string, options: BackupOptions) =>
      runCommand(
        options,
        () => ({}),
        async () => (await import('../party/backups.ts'))[name](role, file, options),
      ),
    );
  }
}

export function declareBackup(program: Command): void {
  const backup = program.command('backup').description("the key to the server's own backups, and their drill");
  const command = (name: string): Command =>
    backup
      .command(name)
      .addOption(
        new Option('--data <folder>', 'the folder of "tabella start", or of a server')
          .env('TABELLA_DATA')
          .default('data'),
      )
      .addOption(new Option('--one-machine <folder>', 'as that server was given it').env('TABELLA_ONE_MACHINE'));

  command('key')
    .description('show the backup key, if nobody has seen it yet')
    .option('--new', 'make a new one, and show that; the server may be running')
    .action(async (options: MachineOptions) => (await import('../party/backup-key.ts')).keyCommand(options));

  command('drill')
    .description("prove that your backup key opens a backup, and that every party's keys come out of it")
    .argument('[file]', 'the backup (default: the newest on this machine)')
    .addOption(backupKeyOption())
    .option('--json', 'print one JSON object')
    .action((file: string | undefined, options: MachineOptions & BackupOptions) =>
      runCommand(
        options,
        () => ({}),
        async () => (await import('../local/drill.ts')).drillMachine(file, options),
      ),
    );
}

export function declareRestore(program: Command): void {
  program
    .command('restore')
    .description('bring back every party of a machine from a backup that its server made')
    .argument('<file>', 'the backup')
    .option('--data <folder>', 'an empty folder, for "tabella start"', 'data')
    .addOption(backupKeyOption())
    .option('--yes', 'do not ask before restoring')
    .option('--json', 'print one JSON object')
    .addHelpText('after', '\nThe database goes to the empty PostgreSQL that DATABASE_URL names, or else to PGlite.')
    .action((file: string, options: RestoreOptions) =>
      runCommand(
        options,
        () => ({}),
        async () => (await import('../local/restore.ts')).restoreMachine(file, options),
      ),
    );
}
