import { pino } from 'pino';
import { transientMemory } from '@tabella/mixnet/core/visit/memory';
import { backend } from '@tabella/native/backend';
import { systemClock } from '@tabella/shared/clock';
import { systemRandom } from '@tabella/shared/crypto/random';
import type { Runner } from '@tabella/shared/protocol/tasks';
import { httpTransport } from '@tabella/service/http-transport';
import { stretched, type Stretched } from '@tabella/service/stretch';
import type { Laptop } from './visiting-guardian.ts';

/** It reaches the server at `url`, whatever address an invitation names, and keeps its notes from visit to visit. */
export function newLaptop(url: string, runner: Runner): Laptop {
  const [memory, passphrases] = [transientMemory(), new Map<string, Stretched>()];
  return (use) =>
    use({
      ...{ backend, runner, memory, clock: systemClock, random: systemRandom, log: pino({ level: 'silent' }) },
      connect: () => httpTransport(url),
      stretch(passphrase, cost) {
        const known = passphrases.get(passphrase) ?? stretched(passphrase);
        passphrases.set(passphrase, known);
        return known(cost);
      },
    });
}
