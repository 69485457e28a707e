// A vitest reporter that ends `npm test`: what was skipped and how to get it, then the count on a plain line.
import { existsSync, readFileSync } from 'node:fs';
import { findChromium } from '../cli/tools/chromium.ts';
import { findCompose } from '../cli/tools/compose.ts';
import { findPostgres } from '../cli/tools/postgres.ts';
import { findProgram } from '../cli/tools/programs.ts';
import { loadAddon } from '../native/addon.ts';
import { packagePath } from '../native/package-root.ts';

/** @import { TestModule } from 'vitest/node' */

/** What tests may need. A test file shows that it does by naming the `guard`. */
const NEEDS = [
  {
    name: 'Chromium',
    guard: /hasChromium/,
    found: findChromium,
    how: 'apt install chromium, or install Chrome, or set TABELLA_CHROMIUM to the path of either',
  },
  {
    name: 'PostgreSQL',
    guard: /hasPostgres/,
    found: findPostgres,
    how: 'apt install postgresql, or brew install postgresql@17',
  },
  {
    name: 'openssl',
    guard: /hasOpenssl/,
    found: () => findProgram('openssl'),
    how: 'apt install openssl, or brew install openssl',
  },
  {
    name: 'pdftotext',
    guard: /hasPdftotext|hasPoppler/i,
    found: () => findProgram('pdftotext'),
    how: 'apt install poppler-utils, or brew install poppler',
  },
  {
    name: 'Docker Compose',
    guard: /hasCompose/,
    found: findCompose,
    how: 'install Docker with its Compose plug-in, or docker-compose alone; no engine has to run',
  },
  {
    name: 'Caddy',
    guard: /hasCaddy/,
    found: () => findProgram('caddy'),
    how: 'apt install caddy, or brew install caddy',
  },
  {
    name: 'systemd-analyze',
    guard: /hasSystemdAnalyze/,
    found: () => findProgram('systemd-analyze'),
    how: 'apt install systemd; it need not run',
  },
  {
    name: 'ps',
    guard: /hasPs\b/,
    found: () => findProgram('ps'),
    how: 'apt install procps',
  },
  {
    name: 'prlimit',
    guard: /hasPrlimit/,
    found: () => findProgram('prlimit'),
    how: 'apt install util-linux; it exists on Linux only',
  },
  {
    name: 'Rust',
    guard: /hasRust/,
    found: () => findProgram('rustc'),
    how: 'install Rust 1.89 or later from https://rustup.rs',
  },
  {
    name: 'the native addon',
    guard: /describeWithAddon|testing\/addon/,
    found: () => !('unusable' in loadAddon(packagePath('native'))),
    how: 'install Rust from https://rustup.rs, then npm run build',
  },
  {
    name: 'the public test data',
    guard: /hasPublicData/,
    found: () => existsSync(process.env.TABELLA_TEST_DATA ?? ''),
    how: 'set TABELLA_TEST_DATA to a folder of the published vectors and elections that these tests name',
  },
];

export default class TestSummary {
  /**
   * @param {readonly TestModule[]} modules
   * @param {readonly unknown[]} unhandledErrors
   */
  onTestRunEnd(modules, unhandledErrors) {
    const skipping = modules.filter((module) => notRun(module) > 0);
    const lines = explainSkips(skipping);
    if (skipping.length > 0 && process.env.TABELLA_NO_SKIPS) {
      lines.push('TABELLA_NO_SKIPS is set, so a skipped test fails the run.');
      process.exitCode = 1;
    }
    /** @param {(module: TestModule) => number} measure */
    const total = (measure) => modules.reduce((sum, module) => sum + measure(module), 0);
    // A file that does not load, a failed hook and a stray error each count as one failure.
    const failed = total((module) => count(module, 'failed') + brokenSuites(module)) + unhandledErrors.length;
    lines.push(`${total((module) => count(module, 'passed'))} passed, ${failed} failed`);
    process.stdout.write(`${lines.join('\n')}\n`);
  }
}

/** @param {TestModule[]} skipping */
function explainSkips(skipping) {
  const unexplained = new Set(skipping);
  const lines = NEEDS.flatMap(({ name, guard, found, how }) => {
    const affected = skipping.filter((module) => guard.test(readFileSync(module.moduleId, 'utf8')));
    if (affected.length === 0 || found()) return [];
    for (const module of affected) unexplained.delete(module);
    return [`Skipped for want of ${name} (${how}):`, ...affected.map(describeSkips)];
  });
  return unexplained.size === 0
    ? lines
    : [...lines, 'Skipped for another reason:', ...[...unexplained].map(describeSkips)];
}

/** @param {TestModule} module */
function describeSkips(module) {
  return `  ${notRun(module)} in ${module.relativeModuleId}`;
}

/**
 * @param {TestModule} module
 * @param {'passed' | 'failed' | 'skipped' | 'pending'} state
 */
function count(module, state) {
  return [...module.children.allTests(state)].length;
}

/**
 * A test inside two skipped suites, one in the other, stays "pending".
 * @param {TestModule} module
 */
function notRun(module) {
  return count(module, 'skipped') + count(module, 'pending');
}

/** @param {TestModule} module */
function brokenSuites(module) {
  return [module, ...module.children.allSuites()].filter((suite) => suite.errors().length > 0).length;
}
