/** The backup key, as whoever sits at the machine sees, changes and tries it. */
import { statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { packagePath } from '@tabella/native/package-root';
import { hasLockFile, MachineKey } from '@tabella/service/backup/machine-key';
import type { BackupCommands } from '@tabella/shared/api/backups';
import { fail } from '@tabella/shared/refusal';
import { commandLine } from '../output.ts';

export interface MachineOptions {
  /** The folder of `tabella start`, or a server's own. */
  readonly data: string;
  readonly oneMachine?: string | undefined;
}

export const keyOfInstallation = (folder: string): MachineKey =>
  new MachineKey(join(folder, 'server'), join(folder, 'identities'));

export function findMachineKey({ data, oneMachine }: MachineOptions): MachineKey {
  const places = [
    new MachineKey(data, oneMachine),
    keyOfInstallation(data),
    ...(basename(resolve(data)) === 'server' ? [keyOfInstallation(dirname(resolve(data)))] : []),
  ];
  const key =
    places.find(({ lockFolder }) => hasLockFile(lockFolder)) ??
    fail(
      'not-found',
      `There is no backup key in ${resolve(data)}. Name Tabella's folder with --data, after its first start, and as the user that runs it.`,
    );
  // Files of another user's, even root's, might be closed to the parties.
  const owner = statSync(key.serverFolder).uid;
  if (process.getuid && process.getuid() !== owner)
    fail('forbidden', `Run this as the user that owns ${resolve(key.serverFolder)}: sudo -u '#${owner}' …`);
  return key;
}

/** As they are typed on this machine, in any folder. */
export function backupCommands({ data, oneMachine }: MachineOptions): BackupCommands {
  const parent = dirname(resolve(data));
  const { serverFolder, lockFolder } = keyOfInstallation(parent);
  const place =
    oneMachine && resolve(oneMachine) === lockFolder && resolve(data) === serverFolder
      ? ['--data', parent]
      : ['--data', resolve(data), ...(oneMachine ? ['--one-machine', resolve(oneMachine)] : [])];
  const command = (...words: string[]): string =>
    `${process.env.TABELLA_RUN_AS ?? ''} ${commandLine('node', packagePath('scripts', 'tabella.mjs'), 'backup', ...words, ...place)}`.trim();
  return { showKey: command('key'), newKey: command('key', '--new'), drill: command('drill') };
}

const keyNotice = (key: string): string => `Your backup key is

    ${key}

Write it down now, and keep it away from this machine. It is not shown again, and no backup opens without it.
`;

export const unseenKeyNotice = ({ showKey }: BackupCommands): string =>
  `Backups are made by themselves. Their key must not go into a log, so see it in a terminal, and keep it:\n\n  ${showKey}\n`;

/** Ends only once the text is out, since the key is erased next. */
const print = (stream: NodeJS.WriteStream, text: string): Promise<void> =>
  new Promise((resolve, reject) => stream.write(`${text}\n`, (error) => (error ? reject(error) : resolve())));

/** Anything but a terminal may be a log that lasts, so there the key goes on waiting. */
export async function showKeyOnTerminal(key: MachineKey, stream: NodeJS.WriteStream): Promise<void> {
  if (stream.isTTY) await key.showOnce((text) => print(stream, keyNotice(text)));
}

export async function keyCommand(options: MachineOptions & { new?: boolean }): Promise<void> {
  const key = findMachineKey(options);
  const { stdout, stderr } = process;
  if (options.new) {
    await key.showOnce((earlier) => print(stderr, `The backups made until now open with ${earlier}.\n`));
    await key.replace();
  } else if (!key.isUnseen) {
    fail(
      'not-found',
      `The backup key of ${key.read().madeAt} was shown once, and is not kept. If nobody has it, add --new to make another.`,
    );
  }
  // Alone on its line, a redirected key serves as a --backup-key-file.
  await key.showOnce((text) => print(stdout, stdout.isTTY ? keyNotice(text) : text));
  if (options.new)
    await print(
      stderr,
      'A running server makes a backup with it within a minute. Earlier backups need the earlier key.',
    );
}
