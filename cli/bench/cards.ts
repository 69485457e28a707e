import { backend } from '@tabella/native/backend';
import { drawBatch } from '@tabella/registrar/cards/draw-batch';
import { systemClock } from '@tabella/shared/clock';
import { toBase64Url, toHex } from '@tabella/shared/crypto/bytes';
import { identityFromSeed, type Identity } from '@tabella/shared/crypto/identity';
import { systemRandom } from '@tabella/shared/crypto/random';
import { manifestOf } from '@tabella/shared/drafts/new-manifest';
import type { Authority } from '@tabella/shared/election/manifest';
import { MAX_CARDS_PER_BATCH } from '@tabella/shared/election/public-card';
import { at, range } from '@tabella/shared/lists';
import { accepted } from '@tabella/shared/refusal';
import { toInstant } from '@tabella/shared/schema';
import { elGamalElectionOf, type ElGamalElection } from '@tabella/shared/tally/shuffle/election';
import { createWorkerPool } from '@tabella/service/worker-pool';
import { readExample } from '../simulate/scenario.ts';
import { cpuTime, prefixed, type BenchOptions, type Figures } from './benchmark.ts';

const CARDS = { full: 2000, quick: 4 };
const GUARDIANS = 4;

const newIdentity = (): Identity => identityFromSeed(systemRandom(32));

/** A card depends on the ceremony through the fingerprint alone, so none is held. */
async function referendum(registrar: Identity): Promise<ElGamalElection> {
  const authority = ({ keys }: Identity): Authority => ({ name: 'Benchmark', keys });
  const manifest = accepted(
    manifestOf(await readExample('referendum'), {
      id: 'bench',
      createdAt: toInstant(Date.now()),
      closesAt: toInstant(Date.now() + 3_600_000),
      twoOfficials: false,
      roll: { voters: 0, addresses: 0 },
      authorities: {
        server: authority(newIdentity()),
        registrar: authority(registrar),
        guardians: range(GUARDIANS).map(newIdentity).map(authority),
      },
      oneMachine: true,
      sample: false,
      clientRelease: toHex(systemRandom(32)),
    }),
  );
  const key = toBase64Url(backend.group('ristretto255').generator);
  return elGamalElectionOf({ manifest, ceremony: toHex(systemRandom(32)), keys: key, codesKeys: key }, backend);
}

/** The registrar's own batches on its own pool, the start of the threads included. */
export async function benchCards({ quick }: BenchOptions): Promise<Figures> {
  const registrar = newIdentity();
  const election = await referendum(registrar);
  const place = { style: at(election.manifest.styles, 0).id, unit: at(election.manifest.units, 0).id };
  const count = quick ? CARDS.quick : CARDS.full;
  const pool = createWorkerPool();
  const start = { clock: performance.now(), cpu: cpuTime() };
  try {
    for (let left = count; left > 0;) {
      const places = range(Math.min(left, MAX_CARDS_PER_BATCH)).map(() => place);
      left -= (
        await drawBatch(pool, election, registrar.signingSeed, places, { clock: systemClock, random: systemRandom })
      ).cards.length;
    }
    return prefixed('cards', {
      count,
      threads: pool.parallelism,
      'per-second': (1000 * count) / (performance.now() - start.clock),
      'cpu-ms': (cpuTime() - start.cpu) / count,
    });
  } finally {
    await pool.close();
  }
}
