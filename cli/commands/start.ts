import { Option, type Command } from 'commander';
import { siteAddress, webAddress, wholeNumber } from '../arguments.ts';
import { progress } from '../output.ts';
import type { StartOptions } from '../start/start.ts';

export function declareStart(program: Command): void {
  program
    .command('start')
    .description('run every party on this machine, each as its own process, with a sample of each way of voting')
    .option('--port <port>', "the server's port", wholeNumber(1, 65_535), 8080)
    .option('--host <address>', "the server's address", '127.0.0.1')
    .option('--data <folder>', 'where keys, stores and logs are kept', 'data')
    .addOption(
      new Option('--public-url <url>', 'where browsers reach it through a proxy, for cards and links')
        .env('TABELLA_PUBLIC_URL')
        .argParser(siteAddress),
    )
    .option('--empty', 'make no sample election')
    .action(async (options: StartOptions) => (await import('../start/start.ts')).start(options));
}

export function declareWelcome(program: Command): void {
  program
    .command('welcome')
    .description("print a running server's links, with the one that makes the first account")
    .requiredOption('--url <url>', 'the server', webAddress)
    .addOption(
      new Option('--api-token-file <file>', "the server's API token")
        .env('TABELLA_API_TOKEN_FILE')
        .makeOptionMandatory(),
    )
    .option('--public-url <url>', 'where a browser reaches the server, if that differs', webAddress)
    .option('--sample', 'make the sample elections first, if they are missing')
    .action(async (options: { url: string; apiTokenFile: string; publicUrl?: string; sample?: boolean }) => {
      const [{ ensureSample, remindOfKey, welcome }, { readSecretFile }] = await Promise.all([
        import('../start/sample.ts'),
        import('../party/passphrase.ts'),
      ]);
      const server = { url: options.url, apiToken: readSecretFile(options.apiTokenFile) };
      if (options.sample) await ensureSample(server, progress);
      console.log(await welcome(server, options.publicUrl ?? options.url));
      await remindOfKey(server);
    });
}
