import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { backendDescription } from '@tabella/native/backend';
import { traitsOf } from '@tabella/shared/format/schemes';
import { fail } from '@tabella/shared/refusal';
import { createWorkerPool } from '@tabella/service/worker-pool';
import { startInstallation, USUAL_AUDITORS } from '../local/installation.ts';
import { inScratchFolder } from '../local/scratch.ts';
import { progress, UsageError, type Report } from '../output.ts';
import { readSecretFile } from '../party/passphrase.ts';
import { faultIn, scenarioWith } from './faults/faults.ts';
import type { FaultName } from './faults/names.ts';
import { startNetwork } from './network.ts';
import type { ServerAccess } from './official.ts';
import { judge, playElection, type Play, type Played } from './play.ts';
import { laptopsFor, playWithFault } from './play-on.ts';
import { progressBar } from './progress-bar.ts';
import { reportOf } from './report.ts';
import { scenarioOf, type ScenarioOptions } from './scenario.ts';

export interface SimulateOptions extends ScenarioOptions {
  readonly fault?: FaultName;
  readonly record?: string;
  readonly url?: string;
  readonly apiTokenFile?: string;
}

function remoteServer({ url, apiTokenFile }: SimulateOptions): ServerAccess | undefined {
  if (!url) return undefined;
  if (!apiTokenFile)
    throw new UsageError('--url needs --api-token-file: the file api-token in the folder of that server.');
  return { url, apiToken: readSecretFile(apiTokenFile) };
}

export async function simulate(options: SimulateOptions): Promise<Report> {
  const { record } = options;
  if (record && existsSync(record) && readdirSync(record).length > 0)
    fail('conflict', `The folder ${record} is not empty. Choose another for the record.`);
  const remote = remoteServer(options);
  const asked = await scenarioOf(options);
  const scenario = options.fault ? scenarioWith(options.fault, asked) : asked;
  const fault = options.fault && faultIn(options.fault, scenario);
  progress(backendDescription);

  return inScratchFolder(async (scratch, defer) => {
    const { show, end } = progressBar();
    defer(end);
    const runner = createWorkerPool();
    defer(() => runner.close());
    const play: Play = { scenario, show, record: record ?? join(scratch, 'record') };
    const playOn = (server: ServerAccess): Promise<Played> =>
      playElection(server, { ...play, laptops: laptopsFor(scenario, runner, () => server.url) });
    if (remote) return reportOf(await judge(await playOn(remote), show, runner), record);

    const network = fault && (await startNetwork());
    defer(() => network?.close());
    const installation = await startInstallation({
      folder: join(scratch, 'parties'),
      via: network?.via,
      ...(scenario.guardiansAway && { guardians: 0 }),
      auditors: traitsOf(scenario.definition).hasAuditors ? USUAL_AUDITORS : 0,
    });
    defer(() => installation.stop());
    const played = await (fault && network
      ? playWithFault(fault, { installation, network }, runner, play)
      : playOn(installation));
    await installation.stop();
    return reportOf(await judge(played, show, runner), record);
  });
}
