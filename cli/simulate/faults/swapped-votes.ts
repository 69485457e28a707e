/** A guardian that replaces a tenth of its list with well-formed votes of its own. */
import { backend } from '@tabella/native/backend';
import { AUTHORITY_ROUTES, BOARD_ROUTES } from '@tabella/shared/api/board';
import { marksOf, randomChoice } from '@tabella/shared/contests/contest';
import { compareBytes, concat, split } from '@tabella/shared/crypto/bytes';
import { integerSource, shuffled, systemRandom } from '@tabella/shared/crypto/random';
import { contestsOfStyle } from '@tabella/shared/election/definition';
import { mixersOf } from '@tabella/shared/election/manifest';
import { at, present, range } from '@tabella/shared/lists';
import { accepted } from '@tabella/shared/refusal';
import { PartWriter } from '@tabella/shared/tally/trip-wires/count/part-writer';
import { onionElectionOf, type OnionElection } from '@tabella/shared/tally/trip-wires/election';
import { encapsulateLayers, wrapLayers } from '@tabella/shared/tally/trip-wires/onion/layers';
import { encodePlaintext } from '@tabella/shared/tally/trip-wires/onion/plaintext';
import { onionLength, type OnionRoute } from '@tabella/shared/tally/trip-wires/onion/route';
import { rewriteEntries } from './corrupt-guardian.ts';
import { playParty } from './impostor.ts';
import { oneVoter, type SimulatedFault } from './stage.ts';

const CHEAT = 'guardian-2';
const SHARE = 0.1;

/** All for one choice, as they stand after `peeled` stages. */
function ownVotes({ manifest, kem }: OnionElection, route: OnionRoute, peeled: number, count: number): Uint8Array[] {
  const contests = contestsOfStyle(manifest, route.style);
  const below = integerSource(systemRandom);
  const marks = contests.map((contest) => accepted(marksOf(contest, randomChoice(contest, below))));
  const plaintext = encodePlaintext(contests, marks);
  const seeds = range(count).map(() => systemRandom(32));
  return encapsulateLayers(kem, route, seeds).map((layers) => at(wrapLayers(route, layers, plaintext), peeled));
}

export const swappedVotes: SimulatedFault = {
  leastVoters: oneVoter,
  async begin(stage) {
    const { params } = stage.office;
    const server = (await playParty(stage.installation, CHEAT)).clientOf('server');
    await rewriteEntries(stage, CHEAT, async ({ type, body }) => {
      if (type !== 'mix') return undefined;
      const { manifest, keys, onions } = await server(BOARD_ROUTES.status, params);
      const election = onionElectionOf({ manifest, ...present(keys, 'keys') }, backend);
      const route = election.routeOf(at(present(onions, 'onions').lists, body.list));
      const peeled = mixersOf(manifest.authorities).findIndex(({ id }) => id === CHEAT) + 1;
      const length = onionLength(election.kem, route, peeled);

      const parts = await Promise.all(body.parts.map((blob) => server(BOARD_ROUTES.blob, { ...params, blob })));
      const swapped = Math.ceil(SHARE * body.kept);
      const spared = shuffled(systemRandom, split(concat(parts), length)).slice(swapped);
      const writer = new PartWriter(length, async ({ name, content }) => {
        await server(AUTHORITY_ROUTES.putBlob, { ...params, blob: name }, content);
      });
      for (const onion of [...spared, ...ownVotes(election, route, peeled, swapped)].sort(compareBytes))
        await writer.write(onion);
      return { type, body: { ...body, parts: await writer.end() } };
    });
    return {};
  },
};
