/** The monitor against a server that mixes its cheating with outages. e2e/client-code.test.ts has the real server. */
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { signCheckpoint } from '@tabella/shared/board/checkpoint';
import { leafHash, MerkleLog } from '@tabella/shared/board/merkle';
import { toHex, utf8 } from '@tabella/shared/crypto/bytes';
import { statusOf } from '@tabella/shared/protocol/status';
import { party } from '@tabella/shared/testing/parties';
import { PlayedElection } from '@tabella/shared/testing/played-election';
import { releaseOf, sha256Of } from '@tabella/service/client-release';
import { scratchFolder } from '@tabella/service/testing/scratch';
import { monitor } from './monitor.ts';

const [APPS, PAGE] = [['public', 'voter'], '<!doctype html>'];
const clientRelease = releaseOf(new Map(APPS.map((app) => [`${app}/index.html`, sha256Of(PAGE)])));
const played = new PlayedElection({ guardians: 1, overrides: { clientRelease } }).ceremony();
const RESTORED = { backupAt: '2027-03-02T11:00:00Z', at: '2027-03-02T12:00:00Z' };
played.post('server', 'restored', RESTORED);
const log = new MerkleLog();
for (const text of played.texts) log.append(leafHash(utf8(text)));
const checkpoint = (size, root = log.root(size), election = 'test') =>
  signCheckpoint(election, { size, root }, party('server').signer);

function honestAnswer({ pathname, searchParams }) {
  const [from, to] = ['from', 'to'].map((name) => Number(searchParams.get(name)));
  const json = {
    test: () => statusOf(played.state),
    entries: () => ({ entries: played.texts.slice(0, 1), checkpoint: checkpoint(1), size: log.size }),
    checkpoints: () => ({ latest: checkpoint(log.size), cosigned: [] }),
    consistency: () => ({ proof: log.consistencyProof(from, to).map(toHex) }),
  }[pathname.split('/').at(-1)];
  return pathname.startsWith('/api/') ? JSON.stringify(json()) : PAGE;
}

/** `changed` and `down` match addresses, and `held` are the monitor's checkpoints. */
async function watch({ changed = /^$/, down = /^$/, held = [] } = {}) {
  const server = createServer(({ url }, response) => {
    const body = honestAnswer(new URL(url, 'http://127.0.0.1')) + (changed.test(url) ? ' ' : '');
    response.writeHead(down.test(url) ? 500 : 200, { 'content-type': 'text/html' }).end(down.test(url) ? '' : body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const folder = scratchFolder();
  for (const app of APPS) {
    mkdirSync(join(folder, app));
    writeFileSync(join(folder, app, 'index.html'), PAGE);
  }
  const against = held.map((_, index) => join(folder, `held-${index}`));
  against.forEach((file, index) => writeFileSync(file, held[index]));
  const address = `http://127.0.0.1:${server.address().port}/vote/test`;
  return monitor(address, { once: true, every: 1, release: [folder], against });
}

const look = async (options) => (await watch(options)).json.failures.map(({ check }) => check);

test('a restore is reported, and explains a board that went back without excusing it', async () => {
  const restore = `restored at ${RESTORED.at} from a backup of ${RESTORED.backupAt}`;
  expect(await watch()).toMatchObject({
    ok: true,
    text: expect.stringContaining(restore),
    json: { elections: [{ restorations: [RESTORED] }] },
  });
  const lost = [checkpoint(log.size, log.root(1)), checkpoint(log.size + 1, log.root(1))];
  const message = expect.stringContaining(restore);
  expect((await watch({ held: lost })).json).toMatchObject({
    ok: false,
    failures: [
      { check: 'fork', message, evidence: [lost[0], checkpoint(log.size)] },
      { check: 'behind', message },
    ],
  });
});

test.each(['/vote/test/signed-on', '/e/test/new-card', '/e/test/samples'])('finds a change at %s', async (page) => {
  expect(await look({ changed: new RegExp(`^${page}$`) })).toEqual(['code']);
});

test('an address that is down hides no changed page, before or after it', async () => {
  expect(await look({ changed: /^\/(vote|e)\/test$/, down: /practice/ })).toEqual(['code', 'reach', 'code']);
});

test('a proof that is withheld hides no fork, and no changed page', async () => {
  const held = [checkpoint(2, log.root(1)), checkpoint(3)];
  expect(await look({ held, down: /from=3/, changed: /^\/vote\/test$/ })).toEqual(['fork', 'reach', 'code']);
});

test("refuses another election's checkpoint, which it would never compare", async () => {
  expect(await look({ held: [checkpoint(2)] })).toEqual([]);
  await expect(look({ held: [checkpoint(2, log.root(2), 'other')] })).rejects.toThrow('is of the election other');
});
