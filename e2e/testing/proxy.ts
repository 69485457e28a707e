import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { pipeline } from 'node:stream';
import { buffer } from 'node:stream/consumers';

/** Requests with the same value of this header take turns of their own, so that one voter's alternate strictly. */
export const CALLER_HEADER = 'x-test-caller';

/**
 * A round-robin proxy for these loopback ports. It passes over a replica that refuses the connection. A request that
 * breaks off later gets status 502, and its sender must try again.
 */
export async function startProxy(ports) {
  const turns = new Map();
  /** By replica, how many requests it holds, and the callers that it has answered. A drained one is passed over. */
  const replicas = ports.map((port) => ({ port, drained: false, inFlight: 0, answered: new Set() }));

  const forward = (replica, { method, url: path, headers: { connection, ...headers } }, body) =>
    new Promise((resolve, reject) => {
      replica.inFlight++;
      request({ host: '127.0.0.1', port: replica.port, method, path, headers, agent: false }, resolve)
        .on('error', reject)
        .end(body);
    }).finally(() => replica.inFlight--);

  async function relay(incoming, outgoing) {
    const caller = incoming.headers[CALLER_HEADER];
    const turn = turns.get(caller) ?? turns.size;
    turns.set(caller, turn + 1);
    const body = await buffer(incoming);
    for (const offset of replicas.keys()) {
      const replica = replicas[(turn + offset) % replicas.length];
      if (replica.drained) continue;
      try {
        const answer = await forward(replica, incoming, body);
        replica.answered.add(caller);
        const { connection, ...headers } = answer.headers;
        pipeline(answer, outgoing.writeHead(answer.statusCode, headers), () => undefined);
        return;
      } catch (error) {
        if (error.code !== 'ECONNREFUSED') break;
      }
    }
    outgoing.writeHead(502).end();
  }

  const server = createServer((incoming, outgoing) => relay(incoming, outgoing).catch(() => outgoing.destroy()));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    replicas,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
