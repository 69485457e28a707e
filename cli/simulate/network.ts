/** Carries the messages between the parties of an installation, so that a simulation can change, hold or drop them. */
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import type { HttpRequest, Transport } from '@tabella/shared/api/client';
import { httpTransport } from '@tabella/service/http-transport';

export type HttpAnswer = Awaited<ReturnType<Transport>>;

export interface Link {
  readonly from: string;
  readonly to: string;
}

/** It may call `forward` with any request and any number of times. If it throws, the sender's connection breaks. */
export type Wrapper = (request: HttpRequest, forward: Transport, link: Link) => Promise<HttpAnswer>;

export interface Network {
  /** The address at which `from` reaches the party `to`, which listens at `url`. */
  via(from: string, to: string, url: string): string;
  /** The wrapper that was added last sees a request first. */
  wrap(wrapper: Wrapper): void;
  close(): void;
}

export async function startNetwork(): Promise<Network> {
  const targets = new Map<string, Transport>();
  const wrappers: Wrapper[] = [];

  async function relay(incoming: IncomingMessage, outgoing: ServerResponse): Promise<void> {
    const [, from = '', to = '', path = ''] = /^\/([^/]+)\/([^/]+)(\/.*)$/.exec(incoming.url ?? '') ?? [];
    const target = targets.get(`${from}/${to}`);
    if (!target) throw new Error('There is no such link');
    const send = wrappers.reduce<Transport>(
      (forward, wrapper) => (request) => wrapper(request, forward, { from, to }),
      target,
    );
    const { authorization = '', 'content-type': type = 'application/octet-stream' } = incoming.headers;
    const headers = { authorization, 'content-type': type };
    const { status, body } = await send({ method: incoming.method ?? '', path, headers, body: await buffer(incoming) });
    outgoing.writeHead(status).end(body);
  }

  const server = createServer((incoming, outgoing) => void relay(incoming, outgoing).catch(() => outgoing.destroy()));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    via(from, to, url) {
      targets.set(`${from}/${to}`, httpTransport(url));
      return `http://127.0.0.1:${port}/${from}/${to}`;
    },
    wrap: (wrapper) => void wrappers.push(wrapper),
    close: () => server.close().closeAllConnections(),
  };
}
