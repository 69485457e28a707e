import { once } from 'node:events';
import { createServer } from 'node:http';

/**
 * Stands before a test's server as one that has gone bad. Set `change` to a function of the request and of the honest
 * `{ status, headers, body }`, which gives what differs from that.
 */
export async function startTamperingProxy(origin) {
  const server = createServer(async (request, response) => {
    const fetched = await fetch(origin + request.url);
    const headers = { 'content-type': fetched.headers.get('content-type') };
    const honest = { status: fetched.status, headers, body: Buffer.from(await fetched.arrayBuffer()) };
    const answer = { ...honest, ...proxy.change(request, honest) };
    response.writeHead(answer.status, answer.headers).end(answer.body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const proxy = {
    url: `http://127.0.0.1:${server.address().port}`,
    change: () => undefined,
    close: () => server.close().closeAllConnections(),
  };
  return proxy;
}

/** Flips one bit of whatever is sent from an address that matches. */
export const oneByteOf =
  (pattern) =>
  ({ url }, { body }) =>
    pattern.test(url) ? { body: body.with(-2, body.at(-2) ^ 1) } : undefined;
