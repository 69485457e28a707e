import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { backendDescription } from '@tabella/native/backend';
import { traitsOf } from '@tabella/shared/format/schemes';
import { fail } from '@tabella/shared/refusal';
import { startInstallation, USUAL_AUDITORS } from '../local/installation.ts';
import { inScratchFolder } from '../local/scratch.ts';
import { progress, UsageError, type Report } from '../output.ts';
import { readSecretFile } from '../party/passphrase.ts';
import { FAULTS } from './faults/faults.ts';
import type { FaultName } from './faults/names.ts';
import type { SimulatedFault } from './faults/stage.ts';
import { startNetwork } from './network.ts';
import type { ServerAccess } from './official.ts';
import { judge, playElection, type Play } from './play.ts';
import { progressBar } from './progress-bar.ts';
import { reportOf } from './report.ts';
import type { Scenario } from './run-election.ts';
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

function faultIn({ definition, voters }: Scenario, name: FaultName): SimulatedFault {
  const fault = FAULTS[name];
  if (fault.suites && !fault.suites.includes(definition.suite))
    throw new UsageError(`--fault ${name} needs one of these suites: ${fault.suites.join(', ')}.`);
  if (voters < (fault.leastVoters ?? 0))
    throw new UsageError(`--fault ${name} needs --voters ${fault.leastVoters} or more.`);
  return fault;
}

export async function simulate(options: SimulateOptions): Promise<Report> {
  const { record } = options;
  if (record && existsSync(record) && readdirSync(record).length > 0)
    fail('conflict', `The folder ${record} is not empty. Choose another for the record.`);
  const remote = remoteServer(options);
  const scenario = await scenarioOf(options);
  const fault = options.fault && faultIn(scenario, options.fault);
  progress(backendDescription);

  return inScratchFolder(async (scratch, defer) => {
    const { show, end } = progressBar();
    defer(end);
    const play: Play = { scenario, show, record: record ?? join(scratch, 'record') };
    if (remote) return reportOf(await judge(await playElection(remote, play), show), record);

    const network = fault && (await startNetwork());
    defer(() => network?.close());
    const auditors = traitsOf(scenario.definition).hasAuditors ? USUAL_AUDITORS : 0;
    const installation = await startInstallation({ folder: join(scratch, 'parties'), via: network?.via, auditors });
    defer(() => installation.stop());
    const played = await playElection(installation, {
      ...play,
      plot: fault && network && ((office) => fault.begin({ installation, network, office })),
    });
    await installation.stop();
    return reportOf(await judge(played, show), record);
  });
}
