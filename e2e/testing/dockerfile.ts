/** Reads the Dockerfile, and lays out a stage's files in a folder from this checkout's build. */
import { chmodSync, cpSync, existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { basename, dirname, join, posix } from 'node:path';
import { packagePath } from '@tabella/native/package-root';

/** The stages by name, in order. */
export function readDockerfile(path) {
  const lines = readFileSync(path, 'utf8').replace(/^#.*$/gm, '').replaceAll('\\\n', ' ').split('\n');
  const stages = new Map();
  let stage;
  for (const [instruction, ...words] of lines.map((line) => line.trim().split(/\s+/))) {
    if (instruction === 'FROM') stages.set(words[2], (stage = { base: words[0], copies: [], runs: [], env: {} }));
    else if (instruction === 'COPY') stage.copies.push(...copiesOf(words, stage.workdir ?? '/'));
    else if (instruction === 'RUN') stage.runs.push(words.join(' '));
    else if (instruction === 'ENV') Object.assign(stage.env, Object.fromEntries(words.map((word) => word.split('='))));
    else if (instruction === 'WORKDIR') stage.workdir = words[0];
    else if (instruction === 'USER') stage.user = words[0];
    else if (instruction === 'ENTRYPOINT') stage.entrypoint = JSON.parse(words.join(' '));
    else if (!['CMD', ''].includes(instruction)) throw new Error(`These tests do not understand ${instruction}.`);
  }
  return stages;
}

function copiesOf(words, workdir) {
  const flag = (name) => words.find((word) => word.startsWith(`--${name}=`))?.split('=')[1];
  const paths = words.filter((word) => !word.startsWith('--'));
  const target = paths.pop();
  return paths.map((source) => ({
    from: flag('from'),
    mode: flag('chmod'),
    source,
    target: posix.resolve(workdir, target, target.endsWith('/') ? basename(source) : ''),
  }));
}

/** The build stage holds the repository, built, in its working folder. Other stages have no counterpart here. */
export function inCheckout(stages, { from, source }) {
  if (from === undefined) return source;
  return from === 'build' ? posix.relative(stages.get(from).workdir, source) : undefined;
}

export function layOut(stages, name, root) {
  for (const copy of stages.get(name).copies) {
    const [source, target] = [inCheckout(stages, copy), join(root, copy.target)];
    if (source === 'node_modules') linkProductionPackages(dirname(target));
    else cpSync(packagePath(source), target, { recursive: true });
    if (copy.mode) chmodSync(target, Number.parseInt(copy.mode, 8));
  }
}

/** As after `npm ci --omit=dev`: neither a development tool nor a workspace can be imported. */
function linkProductionPackages(app) {
  const { packages } = JSON.parse(readFileSync(packagePath('package-lock.json'), 'utf8'));
  for (const [folder, { dev, link }] of Object.entries(packages)) {
    if (dev || link || folder.lastIndexOf('node_modules/') !== 0 || !existsSync(packagePath(folder))) continue;
    mkdirSync(dirname(join(app, folder)), { recursive: true });
    symlinkSync(packagePath(folder), join(app, folder));
  }
}
