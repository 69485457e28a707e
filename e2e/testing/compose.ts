/** Runs the compose file's services as plain processes: volumes become folders, and addresses ports on loopback. */
import { execFileSync } from 'node:child_process';
import { chmodSync, chownSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { expect } from 'vitest';
import { freePorts } from '@tabella/cli/local/ports';
import { findCompose } from '@tabella/cli/tools/compose';
import { findPostgres } from '@tabella/cli/tools/postgres';
import { packagePath } from '@tabella/native/package-root';
import { available } from './available.ts';
import { layOut } from './dockerfile.ts';
import { launch, plainEnv } from './processes.ts';

const compose = findCompose();
export const hasCompose = available('Docker Compose', compose);

/** What docker-compose.production.yml says to put into .env. */
export const PRODUCTION = Object.fromEntries(
  [...readFileSync(packagePath('docker-compose.production.yml'), 'utf8').matchAll(/^# +(\w+)=(\S+)$/gm)].map((line) =>
    line.slice(1),
  ),
);

/** The file as Compose understands it, with every profile. This needs no engine. */
export function readCompose(variables = {}) {
  const [program, ...words] = compose;
  const options = ['--env-file', '/dev/null', '--profile', '*'];
  const env = { ...plainEnv(), COMPOSE_FILE: 'docker-compose.yml', ...variables };
  return JSON.parse(
    execFileSync(program, [...words, ...options, 'config', '--format', 'json'], {
      env,
      cwd: packagePath(),
      stdio: 'pipe',
    }),
  );
}

const listensOn = ({ environment }) =>
  environment.TABELLA_PORT ?? environment.PGPORT ?? environment.MP_SMTP_BIND_ADDR?.split(':')[1];

/** PostgreSQL refuses to run as root. */
function databaseAccount() {
  const id = (which) => Number(execFileSync('id', [which, 'nobody']));
  return process.getuid() === 0 ? { uid: id('-u'), gid: id('-g') } : {};
}

export class PlainProject {
  folder = mkdtempSync(join(tmpdir(), 'tabella-test-'));
  #running = new Map();
  #account = databaseAccount();

  static async create(stages, variables) {
    const project = new PlainProject();
    const names = Object.keys(readCompose().services);
    const free = await freePorts(names.length);
    project.ports = Object.fromEntries(names.map((name, index) => [name, String(free[index])]));
    project.services = readCompose({ ...variables, TABELLA_PORT: project.ports.server }).services;
    project.stages = stages;
    project.#makeFolders();
    return project;
  }

  volume(name) {
    return join(this.folder, 'volumes', name);
  }

  #makeFolders() {
    chmodSync(this.folder, 0o755);
    const services = Object.values(this.services).filter(({ build }) => build);
    for (const target of new Set(services.map(({ build }) => build.target)))
      layOut(this.stages, target, join(this.folder, target));
    for (const { source } of services.flatMap(({ volumes }) => volumes)) {
      mkdirSync(this.volume(source), { recursive: true });
      chmodSync(this.volume(source), 0o700);
    }
    // An engine makes these folders for all to pass, whatever the umask.
    chmodSync(this.volume(''), 0o755);
    execFileSync('chmod', ['-R', 'a+rX', join(this.folder, this.services.database.build.target)]);
    const { uid, gid } = this.#account;
    if (uid) for (const { source } of this.services.database.volumes) chownSync(this.volume(source), uid, gid);
  }

  /** What a path or address in a service's container is here. It throws on whatever the container could not reach. */
  #translate(name, text) {
    const service = this.services[name];
    if (text === '0.0.0.0') return '127.0.0.1';
    if (text === listensOn(service)) return this.ports[name];
    if (text.startsWith('/')) {
      const mount = service.volumes.find(({ target }) => `${text}/`.startsWith(`${target}/`));
      if (mount) return join(this.volume(mount.source), text.slice(mount.target.length));
      expect(this.stages.get(service.build.target).copies.map(({ target }) => target)).toContain(text);
      return join(this.folder, service.build.target, text);
    }
    return text.replace(/(?<=\/\/|@)(?!localhost:)([\w.-]+):(\d+)/g, (address, host, port) => {
      const other = host === '127.0.0.1' ? name : host;
      const shared = Object.keys(service.networks).filter((network) => network in this.services[other].networks);
      expect([port, shared.length > 0], `${name} calls ${address}`).toEqual([listensOn(this.services[other]), true]);
      return `127.0.0.1:${this.ports[other]}`;
    });
  }

  #launch(name, words) {
    const { build, environment } = this.services[name];
    const { env, workdir = '/' } = this.stages.get(build.target);
    const settings = Object.entries({ ...env, ...environment }).map(([key, text]) => [
      key,
      this.#translate(name, text),
    ]);
    const PATH = [dirname(process.execPath), findPostgres(), process.env.PATH].join(delimiter);
    return launch(
      words.map((word) => this.#translate(name, word)),
      {
        cwd: join(this.folder, build.target, workdir),
        env: { PATH, ...Object.fromEntries(settings) },
        ...(name === 'database' && this.#account),
      },
    );
  }

  async isHealthy(name) {
    const [kind, ...words] = this.services[name].healthcheck.test;
    expect(kind).toBe('CMD');
    return (await this.#launch(name, words).ended).status === 0;
  }

  /** Starts a service once those that it depends on are healthy, and gives its process once it is healthy itself. */
  start(name) {
    if (!this.#running.has(name)) {
      const entry = {};
      this.#running.set(name, entry);
      entry.started = this.#start(name, entry);
    }
    return this.#running.get(name).started;
  }

  async #start(name, entry) {
    const { depends_on: needs = {}, build, command, healthcheck } = this.services[name];
    await Promise.all(Object.keys(needs).map((other) => this.start(other)));
    const run = (entry.run = this.#launch(name, [...this.stages.get(build.target).entrypoint, ...command]));
    if (!healthcheck) return run;
    // The check is a process of its own, which is too costly to repeat all through the start.
    await run.until(() => expect(run.said.stderr).toMatch(/Listening|ready to accept connections/));
    await run.until(async () => expect(await this.isHealthy(name)).toBe(true), 1000);
    return run;
  }

  /** Like `docker compose up`. Gives what each service that ends by itself said. Others' images are not run. */
  async up() {
    const names = Object.keys(this.services).filter(
      (name) => !this.services[name].profiles && this.services[name].build,
    );
    const runs = await Promise.all(names.map((name) => this.start(name)));
    const ends = names.map(async (name, index) => [name, this.services[name].restart || (await runs[index].ended)]);
    return Object.fromEntries(await Promise.all(ends));
  }

  /** Like `docker compose down`: the volumes stay. */
  async down() {
    const stop = (name) => this.#running.get(name)?.run?.stop(this.services[name].stop_signal);
    await Promise.all([...this.#running.keys()].filter((name) => name !== 'database').map(stop));
    await stop('database');
    this.#running.clear();
  }

  async remove() {
    await this.down();
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
