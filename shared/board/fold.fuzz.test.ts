/** Authorities that sign nonsense, or sense in any order, get past every signature. They must break nothing. */
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ElectionStatus, eligibleVoters } from '../api/status.ts';
import { canonicalJson } from '../canonical-json.ts';
import { foldedBlobOf } from '../format/entry-blobs.ts';
import { range } from '../lists.ts';
import { startBoard } from '../protocol/board.ts';
import { statusOf, summaryOf } from '../protocol/status.ts';
import { isRefusal } from '../refusal.ts';
import { fullBoard } from '../testing/full-board.ts';
import { changesOfJson, fuzz } from '../testing/fuzz.ts';
import { QUESTION, TIMES } from '../testing/parties.ts';
import { openElection } from '../testing/played-election.ts';
import { openOnions } from '../testing/played-onions.ts';
import { snapshot } from '../testing/snapshot.ts';
import { ballotEntry, parseEntry } from './entries.ts';
import { foldEntry } from './fold.ts';
import { phaseOf, PHASES } from './state.ts';

const onions = await openOnions({ guardians: 1, auditors: 1, votes: [{}, {}] });

describe.each([
  ['return codes', await fullBoard()],
  ['onions', await onions.finish()],
])('on a board with %s,', (_method, full) => {
  const entries = full.texts.map(parseEntry);
  const changes = changesOfJson(entries.map(({ body }) => body));
  const anyEntry = fc.noBias(fc.integer({ min: 1, max: entries.length - 1 }));

  function foldText(state, text) {
    const entry = parseEntry(text);
    return isRefusal(entry) ? entry : foldEntry(state, entry, { text, blob: full.blobs.get(foldedBlobOf(entry)) });
  }

  test('a changed entry is refused and changes nothing, or leaves a state from which the fold goes on', async () => {
    let [refused, taken] = [0, 0];
    await fuzz(8, fc.tuple(anyEntry, fc.array(changes, { minLength: 6, maxLength: 6 })), ([index, tries]) => {
      const state = startBoard(entries[0], full.backend);
      for (const earlier of range(index - 1, 1)) foldText(state, full.texts[earlier]);
      const here = Object.assign(Object.create(full), { state });
      const { author, type, body } = entries[index];
      const offers = tries.map((change) => change(structuredClone(body)));
      const texts = offers.map((offer) =>
        author ? here.sign(author, type, offer) : canonicalJson({ ...entries[index], body: offer }),
      );

      for (const text of [...texts, ...full.texts.slice(index, index + 4)]) {
        const [before, size, phase] = [snapshot(state), state.size, phaseOf(state)];
        if (foldText(state, text)) {
          expect(snapshot(state)).toBe(before);
          refused++;
        } else {
          expect(state.size).toBe(size + 1);
          const later = phase === 'stopped' ? [] : PHASES.slice(PHASES.indexOf(phase));
          expect([...later, 'stopped']).toContain(phaseOf(state));
          ElectionStatus.parse(statusOf(state));
          taken++;
        }
      }
    });
    expect(Math.min(refused, taken)).toBeGreaterThan(5);
  });

  test('a record with any value changed and signed again fails, or gives the same result', async () => {
    const { result } = await full.record().verify();
    expect(result).not.toBeNull();
    await fuzz(5, fc.tuple(anyEntry, changes), async ([index, change]) => {
      const changed = { ...entries[index], body: change(structuredClone(entries[index].body)) };
      // What has no form of an entry cannot be signed as one.
      fc.pre(!isRefusal(parseEntry(canonicalJson(changed))));
      const report = await full
        .record()
        .forge((all) => (all[index].body = changed.body))
        .verify();
      expect(report.result).toEqual(report.failures.length === 0 ? result : null);
    });
  });
});

test('in any order of votes, replacements, revocations and the close, each voter counts once, and none votes twice or has two live cards', async () => {
  const actions = fc.constantFrom('vote', 'vote', 'vote', 'replace', 'replace', 'replace', 'revoke', 'close');
  const steps = fc.array(fc.tuple(actions, fc.noBias(fc.nat())), { minLength: 8, maxLength: 14 });
  await fuzz(4, steps, (script) => {
    const played = openElection({ guardians: 1, spare: 2, definition: { contests: [QUESTION] } });
    const cards = played.cards.map((card, voter) => ({ card, voter }));
    // By voter, the card that may vote, and the card that did.
    const [live, voted, struckOff] = [[...played.cards], [], []];
    let open = true;
    for (const [action, pick] of script) {
      const { card, voter } = cards[pick % cards.length];
      const unused = open && live[voter] === card && !voted[voter];
      if (action === 'vote') {
        expect(played.offer(ballotEntry(played.manifest, played.confirmed(card, {}))) === undefined).toBe(unused);
        if (unused) voted[voter] = card;
      } else if (action === 'close') {
        const closed = played.sign('server', 'closed', { at: TIMES.closes, byOfficial: false });
        expect(played.offer(closed) === undefined).toBe(open);
        open = false;
      } else {
        if (action === 'revoke') played.issue(0, () => [{ card: card.printed.id, replacement: null }]);
        const replacement = action === 'replace' ? played.replace(card) : undefined;
        if (replacement) cards.push({ card: replacement, voter });
        if (unused || (replacement && open && struckOff[voter] === card)) {
          live[voter] = replacement;
          struckOff[voter] = replacement ? undefined : card;
        }
      }
      const having = (holds) => cards.filter((each) => holds(played.state.cards.get(each.card.printed.id)));
      const idsOf = (some) => some.flatMap((each) => each?.printed.id ?? []).sort();
      expect(idsOf(having(({ status }) => status === 'live').map((each) => each.card))).toEqual(idsOf(live));
      expect(idsOf(having(({ ballot }) => ballot).map((each) => each.card))).toEqual(idsOf(voted));
      expect(played.state.cardCounts.live).toBe(idsOf(live).length);
      expect(eligibleVoters(summaryOf(played.state))).toBe(2);
    }
  });
});
