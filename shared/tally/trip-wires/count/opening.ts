import type { Marks } from '../../../contests/common/marks.ts';
import { fromBase64Url } from '../../../crypto/bytes.ts';
import { contestsOfStyle } from '../../../election/definition.ts';
import type { OpenedList } from '../../../election/result.ts';
import { at, present } from '../../../lists.ts';
import { fail } from '../../../refusal.ts';
import type { ByteSource } from '../../../tasks/spill.ts';
import { openRepetition } from '../onion/mix.ts';
import { plaintextReader } from '../onion/plaintext.ts';
import { auditorIds, onionsOf, type OnionList } from '../state.ts';
import type { CountReader } from './count-reader.ts';

/**
 * Each contest's ballots in a list, once every repetition key is released. A ballot of the box that did not come out,
 * or does not read, is invalid. No trip wire reads as a ballot, so those of an audited list may be left in `onions`.
 */
export async function openOnionList(reader: CountReader, list: OnionList, onions: ByteSource): Promise<OpenedList[]> {
  const { state, election, mixer } = reader;
  const { releases } = onionsOf(state);
  const seeds = auditorIds(state).map((id) => fromBase64Url(present(releases.get(id), `the release of ${id}`)));
  const contests = contestsOfStyle(state.manifest, list.style);
  const read = plaintextReader(contests);
  const opened = contests.map(({ id }) => ({
    contest: id,
    unit: list.unit,
    ballots: new Array<Marks | undefined>(list.ballots.length).fill(undefined),
  }));
  let row = 0;
  for await (const plaintexts of openRepetition(mixer, election.routeOf(list), seeds, onions)) {
    for (const marks of plaintexts.map(read).filter((all) => all.some(Boolean))) {
      if (row === list.ballots.length) fail('conflict', `List ${list.number} holds more votes than ballots were cast.`);
      for (const [contest, own] of marks.entries()) at(opened, contest).ballots[row] = own;
      row++;
    }
  }
  return opened;
}
