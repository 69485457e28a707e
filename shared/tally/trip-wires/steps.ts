/** The board's rules for an election with onions. Whether a list is right, the audit decides. */
import { chainLinkOf } from '../../board/card-steps.ts';
import { awaitedParties, phaseOf, type BoardState, type EntrySource, type EntryRules } from '../../board/state.ts';
import { votingRules } from '../../board/voting-steps.ts';
import { equalBytes, fromBase64Url } from '../../crypto/bytes.ts';
import { hashHex } from '../../crypto/hash.ts';
import { contestsOfStyle } from '../../election/definition.ts';
import { present } from '../../lists.ts';
import { outOfTurn, refuse, type Refusal } from '../../refusal.ts';
import { asOnionElection, kemOf, onionElectionOf, onionSetupOf } from './election.ts';
import { onionLength } from './onion/route.ts';
import { tripWireCommitment } from './onion/trip-wires.ts';
import { partCount } from './parts.ts';
import { tripWiresFor } from './plan.ts';
import {
  inputOf,
  mayBeOverdue,
  mixedLists,
  mixerIds,
  onionsOf,
  turnsOf,
  type MixerFault,
  type OnionList,
  type OnionTurn,
  type PostedList,
} from './state.ts';

function checkTurn(state: BoardState, author: string, action: OnionTurn['action'], list?: number): Refusal | undefined {
  const isDue = (turn: OnionTurn): boolean =>
    turn.action === action && (!('list' in turn) || turn.list.number === list);
  return turnsOf(state, author).some(isDue) ? undefined : outOfTurn(`It is not the turn of ${author} for this.`);
}

const anotherCount = (author: string): Refusal =>
  refuse('conflict', `${author} saw another count than this board holds.`);

function checkKeys(state: BoardState, author: string, keys: readonly string[]): Refusal | undefined {
  const kem = kemOf(state.manifest, state.backend);
  const valid = keys.every((key) => kem.isPublicKey(fromBase64Url(key)));
  return (
    checkTurn(state, author, 'keys') ?? (valid ? undefined : refuse('malformed', `That is no key of ${kem.name}.`))
  );
}

function completeSetup(state: BoardState): undefined {
  const onions = onionsOf(state);
  if (onions.guardians.size + onions.auditors.size === mixerIds(state).length)
    state.election = onionElectionOf(onionSetupOf(state.manifest, onions), state.backend);
}

/** By style, then by unit. No ballots make no list. */
function listsOf({ manifest, ballots }: BoardState): OnionList[] {
  const units = manifest.reportByUnit ? manifest.units.map(({ id }) => id) : [null];
  const boxed = new Map<string, OnionList['ballots'][number][]>();
  for (const ballot of ballots.values()) {
    const place = `${ballot.style} ${manifest.reportByUnit ? ballot.unit : null}`;
    if (!boxed.get(place)?.push(ballot)) boxed.set(place, [ballot]);
  }
  return manifest.styles
    .flatMap(({ id: style }) => units.map((unit) => ({ style, unit, ballots: boxed.get(`${style} ${unit}`) ?? [] })))
    .filter((list) => list.ballots.length > 0)
    .map((list, number) => {
      const small = list.ballots.length < manifest.minimumListSize;
      return {
        ...list,
        contests: contestsOfStyle(manifest, list.style).map(({ id }) => id),
        number,
        small,
        consentedBy: new Set(),
        keptShutBy: new Set(),
        tripWires: new Map(),
        stages: [],
      };
    });
}

/** A signed entry that is plainly false stays on the board, since it is the evidence, and ends the count. */
function moveOn(
  state: BoardState,
  author: string,
  { text }: EntrySource,
  fault?: Omit<MixerFault, 'party'>,
): undefined {
  const onions = onionsOf(state);
  onions.transcript = hashHex('onion-transcript', onions.transcript, chainLinkOf(text));
  onions.overdue.delete(author);
  if (fault) onions.fault = { ...fault, party: author, message: `Entry ${state.size}: ${fault.message}` };
}

function faultOfParts(state: BoardState, list: OnionList, posted: PostedList): Omit<MixerFault, 'party'> | undefined {
  const election = asOnionElection(state.election);
  const needed = partCount(posted.count, onionLength(election.kem, election.routeOf(list), list.stages.length));
  const message = `Its ${posted.count} onions make ${needed} parts, and it names ${posted.parts.length}.`;
  return posted.parts.length === needed ? undefined : { check: 'list-form', message };
}

function isSeedOf(state: BoardState, seed: string, key: string): boolean {
  return equalBytes(asOnionElection(state.election).kem.keyPair(fromBase64Url(seed)).publicKey, fromBase64Url(key));
}

const listAt = (state: BoardState, number: number): OnionList => present(onionsOf(state).lists?.[number], 'a list');
const keysOf = (state: BoardState, id: string) => present(onionsOf(state).auditors.get(id), `keys of ${id}`);
const falseSeed = (of: string): Omit<MixerFault, 'party'> => ({
  check: 'revealed-keys',
  message: `The seed that it reveals is not that of its ${of}.`,
});

const setUpSteps: EntryRules<'guardian-key' | 'auditor-keys' | 'backup-drill' | 'opened'> = {
  'guardian-key'(state, { author, body }) {
    const refusal = checkKeys(state, author, [body.key]);
    if (refusal) return refusal;
    onionsOf(state).guardians.set(author, body);
    return completeSetup(state);
  },

  'auditor-keys'(state, { author, body }) {
    const refusal = checkKeys(state, author, [body.key, body.repetitionKey]);
    if (refusal) return refusal;
    onionsOf(state).auditors.set(author, body);
    return completeSetup(state);
  },

  'backup-drill'(state, { author }) {
    const refusal = checkTurn(state, author, 'drill');
    if (!refusal) onionsOf(state).drilled.add(author);
    return refusal;
  },

  opened(state, entry, source) {
    const awaited = phaseOf(state) === 'ready' ? awaitedParties(state) : [];
    return awaited.length > 0
      ? outOfTurn(`One lost key would lose the count, so voting waits for the backup drill of ${awaited.join(', ')}.`)
      : votingRules.opened(state, entry, source);
  },
};

const countSteps: EntryRules<'box' | 'trip-wires' | 'mix' | 'reveal' | 'release' | 'alarm' | 'overdue'> = {
  box(state, { author, body }, source) {
    const refusal = checkTurn(state, author, 'sign-box');
    if (refusal) return refusal;
    if (body.hash !== state.closed?.box)
      return refuse('conflict', `${author} signs another box than this board holds.`);
    if (state.boxSigners.add(author).size === mixerIds(state).length) onionsOf(state).lists = listsOf(state);
    return moveOn(state, author, source);
  },

  'trip-wires'(state, { author, body }, source) {
    const refusal = checkTurn(state, author, 'trip-wires', body.list);
    if (refusal) return refusal;
    const list = listAt(state, body.list);
    // The same number is another list in another box, where honest trip wires would look false.
    if (body.box !== state.closed?.box) return anotherCount(author);
    const posted = {
      index: state.size,
      author,
      count: tripWiresFor(state.manifest, list.ballots.length),
      parts: body.parts,
    };
    list.tripWires.set(author, posted);
    return moveOn(state, author, source, faultOfParts(state, list, posted));
  },

  mix(state, { author, body }, source) {
    const refusal = checkTurn(state, author, 'mix', body.list);
    if (refusal) return refusal;
    const list = listAt(state, body.list);
    const input = inputOf(state, list);
    if (body.input !== input.chain) return anotherCount(author);
    const { kept, failed, repeated, parts } = body;
    const chain = hashHex('onion-chain', input.chain, author, kept, failed, repeated, parts);
    const stage = { index: state.size, author, count: kept, failed, repeated, parts, chain };
    list.stages.push(stage);
    const message = `It received ${input.count} onions, and says that it kept ${kept} and dropped ${failed + repeated}.`;
    const addsUp = kept + failed + repeated === input.count;
    return moveOn(state, author, source, addsUp ? faultOfParts(state, list, stage) : { check: 'list-form', message });
  },

  reveal(state, { author, body }, source) {
    const refusal = checkTurn(state, author, 'reveal');
    if (refusal) return refusal;
    const { reveals } = onionsOf(state);
    if (
      body.chains.join() !==
      mixedLists(state)
        .map((list) => inputOf(state, list).chain)
        .join()
    )
      return anotherCount(author);
    const { key, tripWires } = keysOf(state, author);
    reveals.set(author, body);
    if (!isSeedOf(state, body.key, key)) return moveOn(state, author, source, falseSeed('explicit key'));
    const committed = tripWireCommitment(state.manifestHash, author, fromBase64Url(body.tripWires));
    return moveOn(state, author, source, committed === tripWires ? undefined : falseSeed('trip wires'));
  },

  release(state, { author, body }, source) {
    const refusal = checkTurn(state, author, 'release');
    if (refusal) return refusal;
    if (!isSeedOf(state, body.key, keysOf(state, author).repetitionKey))
      return moveOn(state, author, source, falseSeed('repetition key'));
    onionsOf(state).releases.set(author, body.key);
    return moveOn(state, author, source);
  },

  // Only from a party that the count waits for: nobody can spoil a count whose votes are already open.
  alarm(state, { author, body }) {
    const onions = onionsOf(state);
    if (phaseOf(state) !== 'counting' || turnsOf(state, author).length === 0)
      return outOfTurn('An alarm takes the place of a step of the count.');
    if (!mixerIds(state).includes(body.accused)) return refuse('malformed', `There is no ${body.accused}.`);
    if (body.transcript !== onions.transcript) return anotherCount(author);
    onions.alarm = { author, accused: body.accused, reason: body.reason };
    return undefined;
  },

  overdue(state, { body }) {
    if (!mayBeOverdue(state).includes(body.party))
      return outOfTurn('A party is overdue once, and only with a step of the count that it may not refuse.');
    onionsOf(state).overdue.set(body.party, body.at);
    return undefined;
  },
};

export const onionRules = { ...setUpSteps, ...countSteps };
