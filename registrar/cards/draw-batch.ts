/** Draws as many cards as make one batch, on the worker pool. */
import { drawMasterKeys, sealMasterKeys } from '@tabella/shared/casting/return-codes/card-issuing';
import type { Clock } from '@tabella/shared/clock';
import type { Random } from '@tabella/shared/crypto/random';
import type { IssuedCard } from '@tabella/shared/election/card-issuing';
import type { Election } from '@tabella/shared/election/election';
import { encodeCardList, type CardPlace } from '@tabella/shared/election/public-card';
import { castingOf, type ByCasting } from '@tabella/shared/format/schemes';
import { at, chunks } from '@tabella/shared/lists';
import type { Runner } from '@tabella/shared/protocol/tasks';
import { asElGamalElection } from '@tabella/shared/tally/shuffle/election';
import { styleOf } from '@tabella/shared/tally/shuffle/layout';
import { namedBlob, type NamedBlob } from '@tabella/shared/tasks/blobs';
import { referenceTo } from '@tabella/shared/tasks/environment';
import { mapLimited } from '@tabella/shared/tasks/runner';

export interface DrawnBatch {
  /** For the first places that were asked for, in their order. */
  readonly cards: IssuedCard[];
  readonly cardList: NamedBlob;
  readonly sealedMasterKeys: string[];
}

/** A card takes from a millisecond to seconds, so a batch ends by the clock: progress shows, and a crash costs little. */
const BATCH_MS = 3000;
/** Options times guardians, over a batch's cards. It keeps the locked cards to some ten megabytes. */
const MAX_ROWS_PER_BATCH = 300_000;
/** Their keystores have up to 4 kB each. */
const MAX_PLAIN_CARDS_PER_BATCH = 1000;

function withinRowLimit(election: Election, places: readonly CardPlace[]): CardPlace[] {
  const { layout, manifest } = asElGamalElection(election);
  let rows = 0;
  return places.filter(({ style }, index) => {
    rows +=
      styleOf(layout, style).fields.reduce((sum, { options }) => sum + options.length, 1) *
      manifest.authorities.guardians.length;
    return index === 0 || rows <= MAX_ROWS_PER_BATCH;
  });
}

interface Drawing {
  readonly task: 'issueCards' | 'issuePlainCards';
  readonly limit: typeof withinRowLimit;
  readonly drawMasterKeys: typeof drawMasterKeys;
  readonly sealMasterKeys: typeof sealMasterKeys;
}

const WITHOUT_CODES: Drawing = {
  task: 'issuePlainCards',
  limit: (_election, places) => places.slice(0, MAX_PLAIN_CARDS_PER_BATCH),
  drawMasterKeys: () => [],
  sealMasterKeys: () => [],
};

const DRAWING: ByCasting<Drawing> = {
  'return-codes': { task: 'issueCards', limit: withinRowLimit, drawMasterKeys, sealMasterKeys },
  link: WITHOUT_CODES,
  'cast-or-audit': WITHOUT_CODES,
};

/** The master keys never leave this function unsealed, except to its workers. */
export async function drawBatch(
  runner: Runner,
  election: Election,
  signingSeed: Uint8Array,
  wanted: readonly CardPlace[],
  { clock, random }: { clock: Clock; random: Random },
): Promise<DrawnBatch> {
  const drawing = DRAWING[castingOf(election.manifest)];
  const masterKeys = drawing.drawMasterKeys(election, random);
  const common = { election: referenceTo(election), signingSeed, masterKeys };
  const places = drawing.limit(election, wanted).map((place, index) => ({ ...place, index }));
  const cards: IssuedCard[] = [];
  const deadline = clock.elapsed() + BATCH_MS;

  for (let drawn = 0, each = 1; drawn < places.length && each > 0;) {
    const round = places.slice(drawn, drawn + each * runner.parallelism);
    const share = Math.ceil(round.length / runner.parallelism);
    const tasks = [...new Set(round.map(({ style }) => style))].flatMap((style) =>
      chunks(
        round.filter((place) => place.style === style),
        share,
      ),
    );
    const started = clock.elapsed();
    await mapLimited(tasks, runner.parallelism, async (task) => {
      const issued = await runner.run(drawing.task, { ...common, places: task });
      issued.forEach((card, offset) => (cards[at(task, offset).index] = card));
    });
    const now = clock.elapsed();
    drawn += round.length;
    each = Math.min(16 * each, Math.floor((each * (deadline - now)) / (now - started)));
  }

  const cardList = namedBlob(encodeCardList(cards.map(({ published }) => published)));
  return { cards, cardList, sealedMasterKeys: drawing.sealMasterKeys(election, masterKeys, cardList.name, random) };
}
