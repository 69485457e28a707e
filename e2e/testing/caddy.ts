import { readFileSync, writeFileSync } from 'node:fs';
import { request } from 'node:https';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { freePorts } from '@tabella/cli/local/ports';
import { findProgram } from '@tabella/cli/tools/programs';
import { packagePath } from '@tabella/native/package-root';
import { available } from './available.ts';
import { launch } from './processes.ts';

export const hasCaddy = available('Caddy', findProgram('caddy'));

/**
 * Runs deploy/Caddyfile on loopback alone, for `localhost:PORT`. Its certificates come from an authority of its own in
 * `folder`, which only the transport given here trusts.
 */
export async function startCaddy(folder, upstream) {
  const [port, httpPort] = await freePorts(2);
  const options = ['local_certs', 'skip_install_trust', 'default_bind 127.0.0.1', `http_port ${httpPort}`];
  const shipped = readFileSync(packagePath('deploy', 'Caddyfile'), 'utf8');
  if (!/^\{\n\tadmin off$/m.test(shipped)) throw new Error("The Caddyfile must switch off Caddy's admin endpoint.");
  const config = join(folder, 'Caddyfile');
  writeFileSync(config, shipped.replace(/^\{$/m, ['{', ...options].join('\n\t')));
  const domain = `localhost:${port}`;
  const env = {
    HOME: folder,
    XDG_DATA_HOME: folder,
    XDG_CONFIG_HOME: folder,
    TABELLA_DOMAIN: domain,
    TABELLA_UPSTREAM: upstream,
  };
  const run = launch([findProgram('caddy'), 'run', '--config', config], { env });
  const ca = await run.until(() => {
    if (!run.said.stderr.includes('certificate obtained successfully'))
      throw new Error('Caddy has no certificate yet.');
    return readFileSync(join(folder, 'caddy', 'pki', 'authorities', 'local', 'root.crt'));
  });

  const transport = ({ method, path, headers, body }) =>
    new Promise((resolve, reject) => {
      const to = { host: '127.0.0.1', servername: 'localhost', port, ca, agent: false };
      request({ ...to, method, path, headers: { ...headers, host: domain } }, (answer) =>
        buffer(answer).then((content) => resolve({ status: answer.statusCode, body: new Uint8Array(content) }), reject),
      )
        .on('error', reject)
        .end(body);
    });
  return { ...run, domain, httpPort, transport };
}
