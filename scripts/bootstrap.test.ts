import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { packagePath } from '@tabella/native/package-root';
import { scratchFolder } from '@tabella/service/testing/scratch';
import { isInstalled, unlessCurrent } from './bootstrap/staleness.mjs';

function project() {
  const root = scratchFolder();
  const write = (path, content) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), typeof content === 'string' ? content : JSON.stringify(content));
  };
  return { root, write };
}

test('a build is repeated only when a source or its output has other content', () => {
  const { root, write } = project();
  const buildsAfter = (change) => {
    change();
    let built = false;
    unlessCurrent(root, { name: 'node', inputs: ['server'], output: 'dist', except: ['dist/client'] }, () => {
      write('dist/main.js', 'built');
      built = true;
    });
    return built;
  };
  expect(buildsAfter(() => write('server/a.ts', 'one'))).toBe(true);
  expect(buildsAfter(() => write('server/a.ts', 'one'))).toBe(false);
  expect(buildsAfter(() => write('server/a.test.ts', 'one'))).toBe(false);
  expect(buildsAfter(() => write('dist/client/page.js', 'one'))).toBe(false);
  expect(buildsAfter(() => write('server/a.ts', 'two'))).toBe(true);
  expect(buildsAfter(() => rmSync(join(root, 'server/a.ts')))).toBe(true);
  expect(buildsAfter(() => write('dist/main.js', 'cut short'))).toBe(true);
});

test('an installation counts only when it is complete, development tools included', () => {
  const { root, write } = project();
  const tool = { version: '2.0.0', dev: true };
  write('package-lock.json', { packages: { '': {}, 'node_modules/tool': tool, 'node_modules/x': { optional: true } } });
  write('node_modules/.package-lock.json', {});
  expect(isInstalled(root)).toBe(false);
  write('node_modules/tool/package.json', { version: '1.0.0' });
  expect(isInstalled(root)).toBe(false);
  write('node_modules/tool/package.json', { version: '2.0.0' });
  expect(isInstalled(root)).toBe(true);
  rmSync(join(root, 'node_modules/.package-lock.json'));
  expect(isInstalled(root)).toBe(false);
});

test.each(['18.20.4', '20.18.3', '22.11.0'])('Node %s is told to upgrade', (version) => {
  const pretend = `data:text/javascript,Object.defineProperty(process.versions, 'node', { value: '${version}' })`;
  const { status, stderr } = spawnSync(process.execPath, ['--import', pretend, packagePath('scripts', 'run.mjs')]);
  expect(String(stderr)).toContain(`This is Node ${version}.`);
  expect(status).toBe(1);
});

test('the lock file names no registry', () => {
  expect(readFileSync(packagePath('package-lock.json'), 'utf8')).not.toMatch(/"resolved": "\w+:/);
});

test('the summary counts real results, names failures, explains skips, and fails on those where they are forbidden', () => {
  const { root, write } = project();
  const run = (env) => {
    const reporter = `--reporter=${packagePath('scripts', 'test-summary.mjs')}`;
    const args = [packagePath('node_modules', 'vitest', 'vitest.mjs'), 'run', '--globals', reporter];
    return spawnSync(process.execPath, args, { cwd: root, env, encoding: 'utf8' });
  };
  write(
    'a.test.js',
    `const hasPublicData = false;
    test('runs', () => {});
    test.skipIf(!hasPublicData)('is skipped', () => {});
    describe.skipIf(true)('outer', () => describe.skipIf(true)('inner', () => test('is skipped twice', () => {})));`,
  );
  expect(run({})).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/want of the public test data.*\n {2}2 in a.test.js\n1 passed, 0 failed\n$/),
  });
  expect(run({ TABELLA_NO_SKIPS: '1' }).status).toBe(1);
  write('b.test.js', "test('c', () => expect(1).toBe(2))");
  write('c.test.js', "throw new Error('this file does not load')");
  const { status, stdout } = run({});
  expect([status, ...stdout.trim().split('\n').slice(-3).sort()]).toEqual([
    1,
    '1 passed, 2 failed',
    'FAILED: b.test.js > c: expected 1 to be 2 // Object.is equality b.test.js:1',
    'FAILED: c.test.js: this file does not load c.test.js:1',
  ]);
});
