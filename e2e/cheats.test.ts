import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { checkpointCommand } from '@tabella/cli/party/last-checkpoint';
import { closeForged, closeOn, corruptServer } from '@tabella/cli/simulate/faults/corrupt-server';
import { faultIn, scenarioWith } from '@tabella/cli/simulate/faults/faults';
import { startNetwork } from '@tabella/cli/simulate/network';
import { judge } from '@tabella/cli/simulate/play';
import { playWithFault } from '@tabella/cli/simulate/play-on';
import { reportOf } from '@tabella/cli/simulate/report';
import { scenarioOf } from '@tabella/cli/simulate/scenario';
import { verifyCommand } from '@tabella/cli/verify/verify-command';
import { backend } from '@tabella/native/backend';
import { packagePath } from '@tabella/native/package-root';
import { systemRandom } from '@tabella/shared/crypto/random';
import { inlineRunner } from '@tabella/shared/protocol/tasks';
import { scratchFolder } from '@tabella/service/testing/scratch';
import { startTestInstallation } from './testing/installation.ts';

const VOTERS = 3;
const GUARDIANS = ['guardian-1', 'guardian-2', 'guardian-3', 'guardian-4'];
const show = () => undefined;
const runner = inlineRunner({ backend, random: systemRandom });
let network, installation;

beforeAll(async () => {
  network = await startNetwork();
  installation = await startTestInstallation({ via: network.via, auditors: 1 });
});
afterAll(async () => {
  await installation?.stop();
  network?.close();
});

/** As `tabella simulate --fault` does it, but with one installation for all. It takes a fault, or the name of one. */
async function simulate(given, options = {}) {
  const record = scratchFolder();
  const asked = await scenarioOf({ election: packagePath('examples', 'referendum.json'), voters: VOTERS, ...options });
  const scenario = typeof given === 'string' ? scenarioWith(given, asked) : asked;
  const fault = typeof given === 'string' ? faultIn(given, scenario) : given;
  const played = await playWithFault(fault, { installation, network }, runner, { scenario, show, record });
  const judged = await judge(played, show, runner);
  const entries = readFileSync(join(record, 'entries.jsonl'), 'utf8').trim().split('\n').map(JSON.parse);
  const boxSigners = entries.flatMap(({ type, author }) => (type === 'box' ? [author] : [])).sort();
  const { ok, json, text } = reportOf(judged, record);
  const types = entries.map(({ type }) => type);
  return { ...json, ok, text, record, types, boxSigners, blames: judged.verified.report.blamed };
}

const RIGHT_RESULT = { ok: true, verified: true, matchesIntent: true, result: expect.any(Object) };
const NO_RESULT = { ok: false, verified: false, result: null, ballots: 0 };
const objectionsBy = (parties, words) => parties.map((party) => ({ party, message: expect.stringContaining(words) }));
const stranger = async (record, ...against) => (await verifyCommand(record, { against })).json.failures;
const namesServer = (words) => ({ check: 'history', party: 'server', message: expect.stringContaining(words) });

test.each([
  ['bad-shuffle', /shuffle/],
  ['bad-decryption', /decryption/],
])('%s: the right result, and the record names the guardian', async (name, cause) => {
  const outcome = await simulate(name);
  expect(outcome).toMatchObject({ ...RIGHT_RESULT, ballots: VOTERS, blamed: ['guardian-2'] });
  expect(outcome.blames).toEqual([{ party: 'guardian-2', message: expect.stringMatching(cause) }]);
  expect(outcome.text).toContain(`guardian-2. ${outcome.blames[0].message}`);
});

test("bad-codes: the right result, and voters' devices name the guardian", async () => {
  const outcome = await simulate('bad-codes');
  expect(outcome).toMatchObject({ ...RIGHT_RESULT, ballots: VOTERS, blamed: ['guardian-2'] });
  expect(outcome.text).toContain("guardian-2. Voters' devices");
});

test("cheating-device: the voter's check fails, and the altered ballot is not counted", async () => {
  expect(await simulate('cheating-device')).toMatchObject({
    ...RIGHT_RESULT,
    ballots: VOTERS - 1,
    blamed: [],
    objections: [...objectionsBy(['voter'], 'does not match'), ...objectionsBy(['server'], 'not confirmed')],
  });
});

test("a server's own board that tells the truth is signed by a quorum, and nobody contradicts it", async () => {
  const truthful = {
    async begin(stage) {
      const [server, evidence] = [await corruptServer(stage), {}];
      const vote = (honest) => async (card, choices) => {
        const cast = await honest(card, choices);
        evidence[card.id] = JSON.stringify(cast.receipt);
        return cast;
      };
      async function close(record) {
        await server.takeOver(server.witnesses);
        const board = await server.copyBoard();
        const objections = await closeOn(board, GUARDIANS.slice(0, 3));
        // One that comes after the quorum has nothing to sign, and nothing to object to.
        board.showTo('guardian-4');
        objections.push(...(await board.askToSign('guardian-4')));
        await board.writeRecord(record);
        return { objections, evidence };
      }
      return { vote, close };
    },
  };
  const outcome = await simulate(truthful);
  expect(outcome).toMatchObject({ objections: [], blamed: [], failures: [{ check: 'complete' }] });
  expect(outcome.boxSigners).toEqual(GUARDIANS.slice(0, 3));
  expect(outcome.evidence).toHaveLength(VOTERS);
});

test('dropped-ballot: no result, and the receipt convicts the server before a stranger', async () => {
  const { record, evidence, ...outcome } = await simulate('dropped-ballot');
  expect(outcome).toMatchObject({ ...NO_RESULT, blamed: ['server'], boxSigners: [] });
  expect(outcome.objections).toEqual(objectionsBy(GUARDIANS, 'does not extend'));
  expect(outcome.text).toContain(`tabella verify ${record} --against ${evidence[0]}`);
  expect(await stranger(record, ...evidence)).toContainEqual(namesServer('closed a board in which it is not'));
  expect(await stranger(record)).toMatchObject([{ check: 'complete', party: null }]);

  const receipt = JSON.parse(readFileSync(evidence[0], 'utf8'));
  for (const forged of [{ index: receipt.index - 1 }, { checkpoint: receipt.checkpoint.replace(/\n\d+/, '\n1') }]) {
    writeFileSync(evidence[0], JSON.stringify({ ...receipt, ...forged }));
    expect((await stranger(record, ...evidence)).map(({ party }) => party)).toEqual([null, null]);
  }
});

test("forked-board: no result, and a guardian's checkpoint convicts the server before a stranger", async () => {
  const { record, evidence, ...outcome } = await simulate('forked-board');
  expect(outcome).toMatchObject({ ...NO_RESULT, blamed: ['server'], boxSigners: GUARDIANS.slice(0, 2) });
  expect(outcome.objections).toEqual(objectionsBy(GUARDIANS.slice(2), 'does not extend'));
  expect(await stranger(record, ...evidence)).toContainEqual(namesServer('signed two boards'));

  const printed = await checkpointCommand('guardian', outcome.election, {
    data: join(installation.folder, 'guardian-4'),
  });
  const asWindowsSaves = `\ufeff${printed.text.replaceAll('\n', '\r\n')}\r\n`;
  writeFileSync(evidence[0], asWindowsSaves, 'utf16le');
  expect(await stranger(record, ...evidence)).toContainEqual(namesServer('signed two boards'));
  await expect(stranger(record, join(record, 'record.json'))).rejects.toThrow('neither a receipt nor a checkpoint');
});

test('extra-ballot: every guardian refuses the board, and the record names the server', async () => {
  const outcome = await simulate('extra-ballot');
  expect(outcome).toMatchObject({
    ...NO_RESULT,
    boxSigners: [],
    failures: [{ check: 'entry-order', party: 'server' }],
  });
  expect(outcome.objections).toEqual(objectionsBy(GUARDIANS, 'no such card'));
});

test('early-close: no guardian signs the box', async () => {
  const outcome = await simulate('early-close');
  expect(outcome).toMatchObject({ ...NO_RESULT, boxSigners: [], blamed: ['server'] });
  expect(outcome.objections).toEqual(objectionsBy(GUARDIANS, 'Voting was closed before'));
});

test.each([
  ['dropped-ballot', 'does not extend'],
  ['extra-ballot', 'no such card'],
])('%s ends the same with onions', async (name, words) => {
  const outcome = await simulate(name, { suite: 'post-quantum', voters: 1, tripWires: 10 });
  expect(outcome).toMatchObject({ ...NO_RESULT, blamed: ['server'] });
  expect(outcome.objections).toEqual(expect.arrayContaining(objectionsBy(GUARDIANS.slice(2), words)));
  expect(outcome.boxSigners).not.toContain('guardian-4');
});

describe('by link', () => {
  const byLink = (fault, options?) => simulate(fault, { casting: 'link', ...options });
  const STOPPED_AT_THE_REGISTRAR = { ...NO_RESULT, blamed: ['server'], boxSigners: [] };

  test("the registrar names the box of a server's own board that tells the truth", async () => {
    const truthful = {
      async begin(stage) {
        const server = await corruptServer(stage);
        const forge = async () => ({ board: await server.copyBoard(), evidence: {} });
        return { close: (record) => closeForged(server, forge, undefined, record) };
      },
    };
    const outcome = await byLink(truthful, { voteAgain: 1 });
    expect(outcome).toMatchObject({ objections: [], blamed: [], superseded: 1, failures: [{ check: 'complete' }] });
    expect(outcome.types.at(-1)).toBe('cards-closed');
  });

  test.each([
    ['replayed-ballot', "does not follow its voter's last one", 'entry-order'],
    ['extra-ballot', 'no such card', 'entry-order'],
    ['early-close', 'Voting was closed before', 'complete'],
  ])('%s: the registrar names no box, and the record names the server', async (name, words, check) => {
    const outcome = await byLink(name);
    expect(outcome).toMatchObject({ ...STOPPED_AT_THE_REGISTRAR, failures: [{ check }] });
    expect(outcome.objections).toEqual(objectionsBy(['registrar'], words));
    expect(outcome.types).not.toContain('cards-closed');
  });

  test.each([
    ['dropped-ballot', VOTERS - 1],
    ['dropped-last-ballot', VOTERS],
  ])('%s: the registrar names no box, and the receipt convicts the server', async (name, left) => {
    const { record, evidence, ...outcome } = await byLink(name);
    expect(outcome).toMatchObject(STOPPED_AT_THE_REGISTRAR);
    expect(outcome.objections).toEqual(objectionsBy(['registrar'], 'does not extend'));
    expect(outcome.types.filter((type) => type === 'ballot')).toHaveLength(left);
    expect(await stranger(record, ...evidence)).toContainEqual(namesServer('closed a board in which it is not'));
    expect(await stranger(record)).toMatchObject([{ check: 'complete', party: null }]);
  });

  test('late-ballot: the registrar gives it no lock, and the record names the server', async () => {
    const outcome = await byLink('late-ballot');
    expect(outcome).toMatchObject({ ...NO_RESULT, failures: [{ check: 'ballot-locks', party: 'server' }] });
    expect(outcome.objections).toEqual(objectionsBy(['registrar'], 'Voting has closed'));
  });

  test.each([
    ['forged-weight', 'referendum'],
    ['bit-of-2', 'association'],
  ])('%s: the server, the registrar, each guardian and the verifier refuse it', async (name, example) => {
    const outcome = await byLink(name, { election: packagePath('examples', `${example}.json`) });
    expect(outcome).toMatchObject({
      ...NO_RESULT,
      boxSigners: [],
      failures: [{ check: 'ballot-proof', party: 'server' }],
    });
    expect(outcome.objections).toEqual(objectionsBy(['server', 'registrar', ...GUARDIANS], "The ballot's proof fails"));
  });

  test('second-box: those who have counted refuse, the third is no quorum, and a checkpoint convicts the server', async () => {
    const { record, evidence, ...outcome } = await byLink('second-box');
    expect(outcome).toMatchObject({ ...NO_RESULT, blamed: ['server'], boxSigners: ['guardian-3'] });
    expect(outcome.objections).toEqual(objectionsBy(GUARDIANS.slice(0, 2), 'will not count again'));
    expect(await stranger(record, ...evidence)).toContainEqual(namesServer('signed two boards'));
    expect(await stranger(record)).toMatchObject([{ check: 'complete', party: null }]);
  });

  test('false-guardians: the words differ, so no card is issued, and the record names a server that opens', async () => {
    const outcome = await byLink('false-guardians');
    expect(outcome).toMatchObject({ ...NO_RESULT, failures: [{ check: 'entry-order', party: 'server' }] });
    expect(outcome.objections).toEqual([
      ...objectionsBy(GUARDIANS.slice(0, 3), 'twelve words'),
      ...objectionsBy(['registrar'], 'have not been confirmed by registrar'),
    ]);
    expect(outcome.types.filter((type) => type === 'words-confirmation')).toHaveLength(3);
    expect(outcome.types).not.toContain('cards');
  });

  test.each([
    ['cheating-device', 'other choices', 1],
    ['borrowed-code', 'another card', 3],
  ])('%s: the second device shows %s, and the voter votes again', async (name, words, superseded) => {
    const objections = objectionsBy(['voter'], words);
    expect(await byLink(name)).toMatchObject({ ...RIGHT_RESULT, ballots: VOTERS, superseded, blamed: [], objections });
  });

  test.each(['bad-shuffle', 'bad-decryption'])(
    '%s: the right result, and the record names the guardian',
    async (name) => {
      expect(await byLink(name)).toMatchObject({ ...RIGHT_RESULT, ballots: VOTERS, blamed: ['guardian-2'] });
    },
  );
});
