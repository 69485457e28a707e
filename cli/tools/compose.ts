import { spawnSync } from 'node:child_process';

const COMMANDS = [['docker-compose'], ['docker', 'compose']] as const;

/** The words that run Docker Compose. Its version 1, which lacks `--format`, cannot read the file. */
export function findCompose(): readonly string[] | undefined {
  return COMMANDS.find(([program, ...words]) => {
    const { status, stdout } = spawnSync(program, [...words, 'config', '--help'], { encoding: 'utf8' });
    return status === 0 && stdout.includes('--format');
  });
}
