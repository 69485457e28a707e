/** Belenios's shuffle in the same 2048-bit group, through the command of its version 2.0, which Debian packages. */
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { at, present } from '@tabella/shared/lists';
import { messageOf } from '@tabella/shared/refusal';
import { progress } from '../output.ts';
import type { Figures } from './benchmark.ts';

const GROUP = ['--group', 'RFC-3526-2048'];
/** Belenios shuffles the answers to a question of this type: one ciphertext a ballot. */
const QUESTION = { type: 'NonHomomorphic', value: { question: 'Do you agree?', answers: ['Yes', 'No'] } };

/** Node cannot tell a child's CPU time. The shell's `times` ends with it, as user and system time. */
function runTimed(tool: string, folder: string, parts: string[], input = ''): { output: string; milliseconds: number } {
  const script = '"$@" && times >&2';
  const run = spawnSync('sh', ['-c', script, 'sh', tool, ...parts], { cwd: folder, input, encoding: 'utf8' });
  if (run.status !== 0) throw new Error(`"${parts.slice(0, 2).join(' ')}" failed: ${run.error?.message ?? run.stderr}`);
  const times = [...run.stderr.matchAll(/(\d+)m([\d.,]+)s/g)].slice(-2);
  const seconds = times.map((time) => 60 * Number(time[1]) + Number(at(time, 2).replace(',', '.')));
  return { output: run.stdout, milliseconds: 1000 * (at(seconds, 0) + at(seconds, 1)) };
}

function timeElection(tool: string, folder: string, ballots: number): Figures {
  const run = (...parts: string[]): ReturnType<typeof runTimed> => runTimed(tool, folder, parts);
  const post = (type: string, event: string): unknown =>
    runTimed(tool, folder, ['archive', 'add-event', `--type=${type}`], event);
  const write = (name: string, text: string): void => writeFileSync(join(folder, name), text);
  function read(suffix: string): string {
    const name = readdirSync(folder).find((candidate) => candidate.endsWith(suffix));
    return readFileSync(join(folder, present(name, `a ${suffix} file`)), 'utf8');
  }

  const election = ['--uuid', run('setup', 'generate-token').output.trim(), ...GROUP];
  run('setup', 'generate-credentials', ...election, '--count', String(ballots));
  write('public_creds.json', read('.pubcreds'));
  run('setup', 'generate-trustee-key', ...GROUP);
  write('public_keys.jsons', read('.pubkey'));
  run('setup', 'make-trustees');
  write('template.json', JSON.stringify({ name: 'Benchmark', description: '', questions: [QUESTION] }));
  run('setup', 'make-election', ...election, '--template', 'template.json');
  run('archive', 'init');

  write('choice.json', '[[1,0]]');
  for (const line of read('.privcreds').trim().split('\n')) {
    write('credential', `${at(line.split(' '), 1)}\n`);
    post('Ballot', run('election', 'generate-ballot', '--privcred', 'credential', '--ballot', 'choice.json').output);
  }
  post('EndBallots', '');
  post('EncryptedTally', run('election', 'compute-encrypted-tally').output);

  // Each of these commands checks all the ballots first, which is no part of the shuffle.
  const overhead = run('election', 'verify').milliseconds;
  const shuffled = run('election', 'shuffle', '--trustee-id=1');
  post('Shuffle', shuffled.output);
  return {
    'prove-ms': (shuffled.milliseconds - overhead) / ballots,
    'verify-ms': (run('election', 'verify').milliseconds - overhead) / ballots,
  };
}

/** CPU time a ciphertext. Undefined, after saying why, if this version of the tool works differently. */
export function timeBelenios(tool: string, ballots: number): Figures | undefined {
  const folder = mkdtempSync(join(tmpdir(), 'tabella-belenios-'));
  try {
    return timeElection(tool, folder, ballots);
  } catch (error) {
    progress(`belenios-tool is not timed: ${messageOf(error)}`);
    return undefined;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
