/** Compiles and runs `baseline.rs`. It is no part of the elections' addon, and is built only when it is measured. */
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Random } from '@tabella/shared/crypto/random';
import { range } from '@tabella/shared/lists';
import { fail } from '@tabella/shared/refusal';
import { toHex } from '../rho/challenge.ts';
import { toMontgomery } from '../rho/field.ts';
import { USUAL } from '../rho/paper.ts';
import { paperCurve, type Rate } from '../rho/speed.ts';
import { Walks } from '../rho/walks.ts';

/** Of version 1.89 or later, as for the addon. */
export function hasRust(): boolean {
  const said = spawnSync('rustc', ['--version'], { encoding: 'utf8' }).stdout ?? '';
  return Number(/^rustc 1\.(\d+)/.exec(said)?.[1]) >= 89;
}

const CHECKED_ROUNDS = 50;

/** The rates of one walk and of the usual number, from `steps` steps of the latter. */
export function measureBaseline(source: string, steps: number, random: Random): Rate[] {
  const folder = mkdtempSync(join(tmpdir(), 'tabella-lab-'));
  try {
    const program = join(folder, 'baseline.exe');
    execFileSync('rustc', ['--edition=2024', '-Copt-level=3', '-Ctarget-cpu=native', '-o', program, source]);
    const curve = paperCurve(random);
    const table = curve.table();
    const inForm = (value: bigint): string => toHex(toMontgomery(value, curve.p));

    return [1, USUAL.walks].map((count) => {
      const walks = new Walks(curve, table, count, random);
      const positions = () => range(count).map((walk) => walks.position(walk));
      const coordinates = [...table, ...positions()].flatMap(({ x, y }) => [inForm(x), inForm(y)]);
      const run = (rounds: number): string[] => {
        const input = [toHex(curve.p), inForm(1n), rounds.toString(16), table.length.toString(16), ...coordinates];
        return execFileSync(program, { input: input.join(' '), encoding: 'utf8' })
          .trim()
          .split('\n');
      };

      // A baseline that did other work would compare nothing.
      for (let round = 0; round < CHECKED_ROUNDS; round++) walks.step();
      const ours = positions().map(({ x }) => inForm(x));
      if (run(CHECKED_ROUNDS).slice(1).join() !== ours.join()) fail('internal', 'The baseline took another walk.');

      const rounds = Math.ceil(steps / USUAL.walks);
      return { walks: count, tableSize: table.length, stepsPerSecond: (rounds * count) / Number(run(rounds)[0]) };
    });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
