import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { expect, onTestFinished, test } from 'vitest';
import { power } from '@tabella/shared/crypto/group';
import { ristretto255 } from '@tabella/shared/crypto/ristretto255';
import { toScalars } from '@tabella/shared/crypto/scalars';
import { chooseBackend } from './choose-backend.ts';
import { packagePath } from './package-root.ts';
import { addon, describeWithAddon } from './testing/addon.ts';

const SOURCES = ['Cargo.toml', 'Cargo.lock', 'build.rs', 'src', 'source-hash.js', 'package.json'];

/** A copy of the build script and of these files of the crate. */
function installation(files) {
  const root = mkdtempSync(join(tmpdir(), 'tabella native '));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const script = join(root, 'scripts', 'build-native.mjs');
  cpSync(packagePath('scripts', 'build-native.mjs'), script);
  for (const name of files) cpSync(packagePath('native', name), join(root, 'native', name), { recursive: true });
  const buildWithoutCargo = (...words) =>
    spawnSync(process.execPath, [script, ...words], { env: { PATH: root }, encoding: 'utf8' });
  return { crate: join(root, 'native'), buildWithoutCargo };
}

function expectFallback({ crate, buildWithoutCargo }, reason) {
  const { backend, description } = chooseBackend(undefined, crate);
  expect(backend.name).toBe('portable');
  expect(description).toContain(reason);
  expect(description).not.toContain('\n');
  expect(() => chooseBackend('native', crate)).toThrow(reason);
  const stderr = expect.stringMatching(/cargo .* is not installed/);
  expect(buildWithoutCargo()).toMatchObject({ status: 0, stderr });
  expect(buildWithoutCargo('--required')).toMatchObject({ status: 1, stderr });
}

test('without the addon, the portable code runs and says so', () => {
  expectFallback(installation(SOURCES), 'the addon is not built');
});

test('a damaged addon is not used', () => {
  const copy = installation(SOURCES);
  writeFileSync(join(copy.crate, 'tabella.node'), 'This is no library.');
  expectFallback(copy, 'the addon does not load');
});

test('TABELLA_BACKEND can force the portable code, and refuses other names', () => {
  expect(chooseBackend('portable', packagePath('native')).backend.name).toBe('portable');
  expect(() => chooseBackend('fast', packagePath('native'))).toThrow('must be "native" or "portable", not "fast"');
});

describeWithAddon('the addon', () => {
  test('is used until a source changes', () => {
    const copy = installation([...SOURCES, 'tabella.node']);
    for (const wanted of [undefined, '', 'native'])
      expect(chooseBackend(wanted, copy.crate).backend.name).toBe('native');
    expect(copy.buildWithoutCargo('--required').status).toBe(0);
    appendFileSync(join(copy.crate, 'src', 'modp', 'powers.rs'), '\n');
    expectFallback(copy, 'built from other sources');
  });

  test('is used where it is installed without its sources', () => {
    expect(chooseBackend('native', installation(['tabella.node']).crate).backend.name).toBe('native');
  });

  test('works in several threads at once, and after they end', async () => {
    const code = `
      const { parentPort, workerData } = require('node:worker_threads');
      const group = new (require(workerData.file).NativeGroup)('ristretto255', 'plain');
      const table = group.makeTable(group.decode(workerData.base));
      parentPort.postMessage(group.encode(group.powTable(table, workerData.exponent, 253)));`;
    const { generator: base, scalars } = ristretto255;
    async function inThread(value) {
      const workerData = {
        file: packagePath('native', 'tabella.node'),
        base,
        exponent: toScalars(scalars, [value]).bytes,
      };
      const worker = new Worker(code, { eval: true, workerData });
      const [[result]] = await Promise.all([once(worker, 'message'), once(worker, 'exit')]);
      expect(result).toEqual(power(ristretto255, base, value));
    }
    await Promise.all([2n, 3n, 5n, 7n].map(inThread));
    await inThread(11n);
  });

  test.each(['ristretto255', 'modp-2048'])('throws on buffers of the wrong shape for %s, and lives on', (name) => {
    const [group, field] = [new addon.NativeGroup(name, addon.modpMultipliers()[0]), new addon.NativeField(name)];
    const [odd, none] = [new Uint8Array(33), new Uint8Array()];
    const one = group.product(none);
    const three = field.reduce(Uint8Array.of(3), 1);
    const misuses = [
      ...['encode', 'encodeSquares', 'mapUniform', 'product', 'makeTable'].map((method) => () => group[method](odd)),
      ...['multiply', 'divide', 'pow', 'powVartime', 'multiExp', 'multiExpVartime', 'powTable'].flatMap((method) => [
        () => group[method](odd, three, 8),
        () => group[method](one, odd, 8),
      ]),
      ...['add', 'subtract', 'multiply', 'sum', 'runningProducts'].map((method) => () => field[method](odd, three)),
      () => group.encode(new Uint8Array(one.length + 1).subarray(1)),
      () => group.encode('text'),
      () => group.makeTable(none),
      () => group.powTable(none, three, 8),
      () => group.pow(one, three, 1),
      () => group.pow(one, three, 100_000),
      () => field.reduce(none, 0),
      () => field.reduce(new Uint8Array(1000), 1000),
      () => addon.verifyEd25519(new Uint8Array(96), none, Uint32Array.of(1), new Uint8Array(16)),
      () => addon.verifyEd25519(new Uint8Array(96), none, Uint32Array.of(0), none),
      () => new addon.NativeGroup('modp-1024', 'plain'),
    ];
    for (const misuse of misuses) expect(misuse, String(misuse)).toThrow();
    expect(group.encode(group.pow(one, three, 2))).toEqual(group.encode(one));
  });

  test('turns a panic into an exception', () => {
    const group = new addon.NativeGroup('modp-2048', 'plain');
    const zero = new Uint8Array(group.elementSize());
    expect(() => group.divide(zero, zero)).toThrow('no element is zero');
  });
});
