/** Guardians that do the honest work, and then sign something else. */
import { backend } from '@tabella/native/backend';
import { AUTHORITY_ROUTES, BOARD_ROUTES } from '@tabella/shared/api/board';
import { GUARDIAN_ROUTES } from '@tabella/shared/api/party';
import { parseEntry, signEntry, type UnsignedEntry, type SignedEntry } from '@tabella/shared/board/entries';
import { answerMessage } from '@tabella/shared/casting/return-codes/statements';
import { concat, fromBase64Url, toBase64Url, utf8 } from '@tabella/shared/crypto/bytes';
import { contentHash } from '@tabella/shared/crypto/hash';
import { systemRandom } from '@tabella/shared/crypto/random';
import { trackerOf } from '@tabella/shared/format/ballots';
import { CURRENT_VERSION } from '@tabella/shared/format/version';
import { at, present } from '@tabella/shared/lists';
import { accepted, isRefusal } from '@tabella/shared/refusal';
import { elGamalElectionOf, type ElGamalElection } from '@tabella/shared/tally/shuffle/election';
import { playParty } from './impostor.ts';
import { isCallOf, jsonAnswer, oneVoter, textOf, wrapLinks, type FaultSetup, type SimulatedFault } from './stage.ts';

const CHEAT = 'guardian-2';

/** Puts a changed copy of one of the board's blobs on the server, and gives the copy's name. */
export type AlterBlob = (name: string, change: (content: Uint8Array) => Uint8Array) => Promise<string>;

/** Lets `rewrite` put another entry in place of each that a party appends. Where it gives none, the honest one goes. */
export async function rewriteEntries(
  stage: FaultSetup,
  party: string,
  rewrite: (entry: SignedEntry, alterBlob: AlterBlob) => Promise<UnsignedEntry | undefined>,
): Promise<void> {
  const { params } = stage.office;
  const impostor = await playParty(stage.installation, party);
  const server = impostor.clientOf('server');
  const fingerprint = present((await server(BOARD_ROUTES.status, params)).fingerprint, 'a fingerprint');

  const alterBlob: AlterBlob = async (name, change) => {
    const content = change(await server(BOARD_ROUTES.blob, { ...params, blob: name }));
    await server(AUTHORITY_ROUTES.putBlob, { ...params, blob: contentHash(content) }, content);
    return contentHash(content);
  };
  wrapLinks(stage, { from: party }, async (request, forward) => {
    const entry = isCallOf(AUTHORITY_ROUTES.append, request) ? accepted(parseEntry(textOf(request))) : undefined;
    const draft = entry && entry.type !== 'ballot' && (await rewrite(entry, alterBlob));
    if (!draft) return forward(request);
    const forged = signEntry({ version: CURRENT_VERSION, context: fingerprint }, impostor, draft, systemRandom);
    return jsonAnswer(await server(AUTHORITY_ROUTES.append, params, utf8(forged)));
  });
}

async function electionOn({ office }: FaultSetup): Promise<ElGamalElection> {
  const { manifest, keys } = await office.call(BOARD_ROUTES.status, office.params);
  return elGamalElectionOf({ manifest, ...present(keys, 'keys') }, backend);
}

/** Spoils one vote with an element of the group, so that only the proof can tell. */
async function lastElementReplacer(stage: FaultSetup): Promise<(content: Uint8Array) => Uint8Array> {
  const { generator } = (await electionOn(stage)).suite.group;
  return (content) => concat([content.subarray(0, -generator.length), generator]);
}

/** By link, turns go only to guardians who have signed the box, so a slow cheat would get none. It signs first. */
function letCheatSignFirst(stage: FaultSetup): void {
  let announce = (): void => undefined;
  const hasSigned = new Promise<void>((resolve) => (announce = resolve));
  wrapLinks(stage, { to: 'server' }, async (request, forward, { from }) => {
    const signsBox = isCallOf(AUTHORITY_ROUTES.append, request) && accepted(parseEntry(textOf(request))).type === 'box';
    if (!signsBox) return forward(request);
    if (from !== CHEAT) return hasSigned.then(() => forward(request));
    const answer = await forward(request);
    if (answer.status === 200) announce();
    return answer;
  });
}

export const badShuffle: SimulatedFault = {
  guardians: 'services',
  leastVoters: oneVoter,
  async begin(stage) {
    const spoil = await lastElementReplacer(stage);
    letCheatSignFirst(stage);
    await rewriteEntries(stage, CHEAT, async ({ type, body }, alterBlob) =>
      type === 'shuffle' ? { type, body: { ...body, output: await alterBlob(body.output, spoil) } } : undefined,
    );
    return {};
  },
};

export const badDecryption: SimulatedFault = {
  guardians: 'services',
  leastVoters: oneVoter,
  async begin(stage) {
    const spoil = await lastElementReplacer(stage);
    letCheatSignFirst(stage);
    await rewriteEntries(stage, CHEAT, async ({ type, body }, alterBlob) =>
      type === 'decryption' ? { type, body: { ...body, shares: await alterBlob(body.shares, spoil) } } : undefined,
    );
    return {};
  },
};

/** It locks each card as it should, and signs row keys that open nothing. */
export const badCodes: SimulatedFault = {
  guardians: 'services',
  leastVoters: oneVoter,
  async begin(stage) {
    const { fingerprint } = await electionOn(stage);
    const { identity } = await playParty(stage.installation, CHEAT);
    const route = GUARDIAN_ROUTES.answer;
    let announce = (): void => undefined;
    const hasAnswered = new Promise<void>((resolve) => (announce = resolve));
    // A slow cheat would be left out, and no voter would meet it. So its first answer comes before all others.
    wrapLinks(stage, { from: 'server' }, async (request, forward, { to }) => {
      if (!isCallOf(route, request)) return forward(request);
      if (to !== CHEAT) return hasAnswered.then(() => forward(request));
      const honest = await forward(request).finally(announce);
      if (honest.status !== 200) return honest;
      const { ballots } = route.body.parse(JSON.parse(textOf(request)));
      const answers = route.response.parse(JSON.parse(textOf(honest))).answers.map((answer, index) => {
        if (isRefusal(answer)) return answer;
        const { ballot } = at(ballots, index);
        const vote = { fingerprint, card: ballot.card, tracker: trackerOf(fingerprint, ballot) };
        const sealed = systemRandom(fromBase64Url(answer.sealed).length);
        const signature = identity.ed25519.sign(answerMessage(vote, CHEAT, sealed));
        return { ...answer, sealed: toBase64Url(sealed), signature: toBase64Url(signature) };
      });
      return jsonAnswer({ answers });
    });
    return {};
  },
};
