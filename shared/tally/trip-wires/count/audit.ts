/**
 * The audit of a mix, which auditors run before they release their keys, and the verifier after them. It goes in the
 * order of the mix, so the first fault that it meets is its author's own, and not one that was handed on.
 */
import { fromBase64Url } from '../../../crypto/bytes.ts';
import { at, present } from '../../../lists.ts';
import type { ByteSource } from '../../../tasks/spill.ts';
import { isStrictlyAscending, mixStage } from '../onion/mix.ts';
import { traceTripWires, type Traces } from '../onion/traces.ts';
import { mixedLists, auditorIds, isRevealed, onionsOf, tripWiresOf, type OnionList } from '../state.ts';
import { MixerCaught, type CountReader } from './count-reader.ts';
import { PartWriter } from './part-writer.ts';

export interface AuditHooks {
  /** After each stage of each list. */
  onStage?(): void;
  /** Gets what the last guardian kept of a list that passed, without the trip wires. */
  onPassed?(list: OnionList, ballots: ByteSource): Promise<void>;
}

function revealOf({ state }: CountReader, auditor: string): { key: Uint8Array; tripWires: Uint8Array } {
  const { key, tripWires } = present(onionsOf(state).reveals.get(auditor), `the reveal of ${auditor}`);
  return { key: fromBase64Url(key), tripWires: fromBase64Url(tripWires) };
}

/** Without the order, a guardian could put one ballot in its list twice, and its sorting would not be a shuffle. */
async function checkOrder(reader: CountReader, list: OnionList, stage: number): Promise<void> {
  if (!(await isStrictlyAscending(reader.output(list, stage), reader.lengthAfter(list, stage + 1))))
    throw new MixerCaught('list-form', at(list.stages, stage), 'Its list is not sorted, or holds an onion twice.');
}

async function replay(reader: CountReader, list: OnionList, stage: number): Promise<void> {
  const posted = at(list.stages, stage);
  const writer = new PartWriter(reader.lengthAfter(list, stage + 1));
  const [route, { key }] = [reader.election.routeOf(list), revealOf(reader, posted.author)];
  const { failed, repeated } = await mixStage(reader.mixer, route, stage, key, reader.input(list, stage), writer.write);
  if ((await writer.end()).join() !== posted.parts.join() || failed !== posted.failed || repeated !== posted.repeated)
    throw new MixerCaught('explicit-mix', posted, `Its revealed key makes another list ${list.number} than it signed.`);
}

async function follow(reader: CountReader, list: OnionList, stage: number, traces: Traces): Promise<void> {
  await checkOrder(reader, list, stage);
  const { missing, first } = await traces.follow(stage, reader.output(list, stage));
  if (!first) return;
  const which = `The first is number ${first.index} of ${first.auditor}.`;
  const message = `List ${list.number} went in with every trip wire, and ${missing} did not come out. ${which}`;
  throw new MixerCaught('main-mix', at(list.stages, stage), message);
}

async function auditList(reader: CountReader, list: OnionList, hooks: AuditHooks): Promise<void> {
  const { state, election, mixer } = reader;
  const laid = tripWiresOf(state, list).map((posted) => ({
    posted,
    again: new PartWriter(reader.lengthAfter(list, 0)),
  }));
  const wires = laid.map(({ posted: { author, count }, again }) => ({
    auditor: author,
    seed: revealOf(reader, author).tripWires,
    count,
    write: again.write,
  }));
  const traces = await traceTripWires(mixer, election.routeOf(list), wires);
  try {
    for (const { posted, again } of laid) {
      if ((await again.end()).join() !== posted.parts.join())
        throw new MixerCaught(
          'trip-wires',
          posted,
          `Its seed makes other trip wires for list ${list.number} than it laid.`,
        );
    }
    for (const stage of list.stages.keys()) {
      await (stage < auditorIds(state).length ? replay(reader, list, stage) : follow(reader, list, stage, traces));
      hooks.onStage?.();
    }
    await hooks.onPassed?.(list, traces.withoutTripWires(reader.output(list, list.stages.length - 1)));
  } finally {
    await traces.discard();
  }
}

/** All that can be told before the reveals. */
async function checkForms(reader: CountReader, list: OnionList, hooks: AuditHooks): Promise<void> {
  for (const posted of list.tripWires.values()) {
    const parts = reader.posted(posted, reader.lengthAfter(list, 0));
    while (!(await parts.next()).done);
  }
  for (const stage of list.stages.keys()) {
    await checkOrder(reader, list, stage);
    hooks.onStage?.();
  }
}

/** Audits as much as the board allows so far, and throws `MixerCaught` at the first fault. */
export async function auditCount(reader: CountReader, hooks: AuditHooks = {}): Promise<void> {
  const audit = isRevealed(reader.state) ? auditList : checkForms;
  for (const list of mixedLists(reader.state)) await audit(reader, list, hooks);
}
