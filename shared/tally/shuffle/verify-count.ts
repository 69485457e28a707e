/** From the signed box to the opened ballots. */
import { isWithheld, type BoardState } from '../../board/state.ts';
import { guardiansVisit } from '../../election/manifest.ts';
import type { OpenedList } from '../../election/result.ts';
import { isRefusal, type Refusal } from '../../refusal.ts';
import { mapLimited } from '../../tasks/runner.ts';
import { checkedBlobs, type RecordSource } from '../../verify/record.ts';
import { failed, type Blame } from '../../verify/report.ts';
import { unfinished, type Findings, type VerifyOptions } from '../../verify/scheme-checks.ts';
import { CountChecker } from './count-checker.ts';
import { shuffleOf, type MixList } from './state.ts';
import type { ShuffleRunner } from './tasks.ts';

/** Fails on a bad shuffle in a chain. One that was cut from its chain is checked too, to name its author. */
export async function verifyShuffles(
  lists: readonly MixList[],
  checker: CountChecker,
  options: VerifyOptions<ShuffleRunner>,
): Promise<Blame[]> {
  const all = lists.flatMap((list) => list.shuffles.map((link) => ({ list, link })));
  let done = 0;
  const checked = await mapLimited(all, options.runner.parallelism, async ({ list, link }) => {
    const refusal = await checker.checkShuffle(list, link);
    options.onProgress?.({ stage: 'shuffles', done: ++done, total: all.length });
    return { list, link, refusal };
  });
  // In the board's order, whichever check ended first: a shuffle of a broken list fails through no fault of its own.
  const blamed = checked.map(({ list, link, refusal }): Blame[] => {
    if (!refusal) {
      const message = `It complained of entry ${link.index}, a correct shuffle.`;
      return list.complaints.filter(({ about }) => about === link).map(({ author }) => ({ party: author, message }));
    }
    const message = `Entry ${link.index}: ${refusal.message}`;
    return list.chain.includes(link) && !isWithheld(list)
      ? failed('shuffle', link.author, message)
      : [{ party: link.author, message }];
  });
  return blamed.flat();
}

function passedOver({ skipped, shuffles, number }: MixList): Blame[] {
  return [...new Set(skipped)]
    .filter((party) => !shuffles.some(({ author }) => author === party))
    .map((party) => ({ party, message: `The server passed it over, as absent, in mixing list ${number}.` }));
}

export async function verifyDecryptions(
  lists: readonly MixList[],
  checker: CountChecker,
  options: VerifyOptions<ShuffleRunner>,
): Promise<Blame[]> {
  const all = lists.flatMap((list) => list.decryptions.map((decryption) => ({ list, decryption })));
  let done = 0;
  const blamed = await mapLimited(all, options.runner.parallelism, async ({ list, decryption }): Promise<Blame[]> => {
    const refusal = await checker.checkDecryption(list, decryption);
    options.onProgress?.({ stage: 'decryptions', done: ++done, total: all.length });
    return refusal ? [{ party: decryption.author, message: `Entry ${decryption.index}: ${refusal.message}` }] : [];
  });
  return blamed.flat();
}

/** The decrypted ballots of every list that is not withheld, or why one of them does not open. */
export async function openLists(
  lists: readonly MixList[],
  checker: CountChecker,
  parallelism: number,
): Promise<OpenedList[] | Refusal> {
  const opened = await mapLimited(
    lists.filter((list) => !isWithheld(list)),
    parallelism,
    (list) => checker.open(list),
  );
  return opened.find(isRefusal) ?? opened.flatMap((list) => (isRefusal(list) ? [] : [list]));
}

/** The count of a suite with proofs of shuffle, up to the opened ballots. */
export async function verifyShuffledCount(
  state: BoardState,
  source: RecordSource,
  options: VerifyOptions<ShuffleRunner>,
  { passed, blamed }: Findings,
): Promise<OpenedList[]> {
  const { keyComplaint } = shuffleOf(state);
  if (keyComplaint) {
    const { author, accused, reason } = keyComplaint;
    blamed.push(
      { party: accused, message: `${author} accuses it: ${reason}` },
      { party: author, message: `It accuses ${accused}.` },
    );
  }
  const lists = shuffleOf(state).lists ?? unfinished(state);
  const checker = new CountChecker(state, options.runner, checkedBlobs(source));
  blamed.push(...(await verifyShuffles(lists, checker, options)));
  // A guardian who visits may leave at any time.
  if (!guardiansVisit(state.manifest)) blamed.push(...lists.flatMap(passedOver));
  blamed.push(...(await verifyDecryptions(lists, checker, options)));
  if (!state.result) unfinished(state);
  passed.push('record', 'shuffle', 'complete');
  const opened = await openLists(lists, checker, options.runner.parallelism);
  if (isRefusal(opened)) failed('decryption', 'server', opened.message);
  passed.push('decryption');
  return opened;
}
