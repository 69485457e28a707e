import { existsSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { backendDescription } from '@tabella/native/backend';
import { messageOf } from '@tabella/shared/refusal';
import { claimFolder } from '../local/data-folder.ts';
import { startInstallation, USUAL_AUDITORS } from '../local/installation.ts';
import type { PartyProcess } from '../local/party-process.ts';
import { checkFree } from '../local/ports.ts';
import { progress } from '../output.ts';
import { keyOfInstallation, showKeyOnTerminal } from '../party/backup-key.ts';
import { databaseUrl } from '../party/database-url.ts';
import { checkEnvironment } from '../party/settings.ts';
import { ensureSample, remindOfKey, welcome } from './sample.ts';

export interface StartOptions {
  readonly host: string;
  readonly port: number;
  readonly data: string;
  readonly publicUrl?: string;
  readonly empty?: boolean;
}

const RESTART_AFTER_MS = { first: 1000, most: 60_000 };

async function restart(party: PartyProcess, stopping: AbortSignal): Promise<void> {
  for (let pause = RESTART_AFTER_MS.first; ; pause = Math.min(2 * pause, RESTART_AFTER_MS.most)) {
    // The pause also lets Ctrl-C, which may reach the parties first, reach this process.
    await setTimeout(pause);
    if (stopping.aborted) return;
    progress(`The ${party.name} stopped, and is started again. Its log is ${party.logFile}.`);
    try {
      return await party.start();
    } catch (error) {
      if (!stopping.aborted) progress(messageOf(error));
    }
  }
}

export async function start({ host, port, data, publicUrl, empty }: StartOptions): Promise<void> {
  checkEnvironment();
  // A refused start makes no folder. If there is one already, that it is in use says more than that the port is.
  if (!existsSync(data)) await checkFree({ host, port });
  claimFolder(data, ['tabella.lock', 'identities']);
  progress(backendDescription);
  progress(`Starting the server, the registrar, four guardians and two auditors, with their data in ${data}.`);
  const installation = await startInstallation({
    folder: data,
    host,
    port,
    databaseUrl: databaseUrl(),
    auditors: USUAL_AUDITORS,
    envFor: () => ({ TABELLA_PUBLIC_URL: publicUrl }),
  });

  const stopping = new AbortController();
  const stop = (): void => {
    stopping.abort();
    void installation.stop().finally(() => process.exit());
  };
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => stopping.signal.aborted || stop());
  for (const party of installation.processes) {
    party.onCrash = () => void restart(party, stopping.signal);
    // It may have ended while the others were still starting.
    if (party.pid === undefined) party.onCrash();
  }

  try {
    if (!empty) await ensureSample(installation, progress);
    console.log(await welcome(installation, publicUrl ?? installation.url));
    await showKeyOnTerminal(keyOfInstallation(data), process.stdout);
    await remindOfKey(installation);
    console.log(
      'All parties run on this machine, so whoever owns it holds every role. Stop with Ctrl-C; everything is kept.',
    );
  } catch (error) {
    if (stopping.signal.aborted) return;
    stopping.abort();
    await installation.stop();
    throw error;
  }
}
