// Builds native/tabella.node if it is missing or stale. Without it Tabella still runs, on its portable arithmetic,
// so a failure here is an error only with --required.
import { spawnSync } from 'node:child_process';
import { copyFileSync, existsSync, renameSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { sourceHash } from '../native/source-hash.js';

const crate = join(import.meta.dirname, '..', 'native');
const addon = join(crate, 'tabella.node');
const hash = sourceHash(crate);

/** Asks another process, since a library that this one had loaded could not be replaced on every system. */
function isCurrent() {
  const asked = spawnSync(process.execPath, ['-p', 'require(process.argv[1]).sourceHash()', addon], {
    encoding: 'utf8',
  });
  return asked.status === 0 && (hash === undefined || asked.stdout.trim() === hash);
}

/** @returns {string | undefined} Why it is not built. */
function build() {
  if (spawnSync('cargo', ['--version']).status !== 0) return 'cargo (Rust 1.89 or later) is not installed';
  const target = resolve(process.env.CARGO_TARGET_DIR || join(crate, 'target'));
  const env = { ...process.env, CARGO_TARGET_DIR: target, TABELLA_SOURCE_HASH: hash };
  const built = spawnSync('cargo', ['build', '--release', '--locked'], { cwd: crate, env, stdio: 'inherit' });
  if (built.status !== 0) return 'cargo failed';

  const suffix = process.platform === 'darwin' ? 'dylib' : 'so';
  const library = process.platform === 'win32' ? 'tabella_native.dll' : `libtabella_native.${suffix}`;
  // Writing over the old file would crash a process that has it loaded.
  const fresh = join(crate, `tabella.${process.pid}.node`);
  copyFileSync(join(target, 'release', library), fresh);
  renameSync(fresh, addon);
  // An installed package, which has no sources of its own to change, would keep hundreds of megabytes for nothing.
  if (!existsSync(join(crate, 'package.json'))) rmSync(join(crate, 'target'), { recursive: true, force: true });
  return isCurrent() ? undefined : 'what cargo built does not load';
}

// To install from git, npm first installs a clone that it only packs. An addon built there would be thrown away.
if (process.env._PACOTE_NO_PREPARE_ && existsSync(join(crate, 'package.json'))) process.exit();

const problem = isCurrent() ? undefined : build();
if (problem === undefined) {
  console.error('The native addon is up to date.');
} else if (process.argv.includes('--required')) {
  console.error(`The native addon is required, but ${problem}.`);
  process.exitCode = 1;
} else {
  console.error(
    `The native addon is not built: ${problem}. Tabella will use its portable arithmetic, which is much slower.`,
  );
}
