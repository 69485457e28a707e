/** Real HTTP into an Express app, over streams in memory. It needs no socket and no timer. */
import { createServer, request as httpRequest } from 'node:http';
import { Duplex } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import type { Express } from 'express';
import type { HttpAnswer, HttpRequest } from '@tabella/shared/api/client';

/** One end of a connection, with as much of a socket as Node's HTTP needs. */
class End extends Duplex {
  readonly remoteAddress = '127.0.0.1';
  other: End | undefined;

  setTimeout(): this {
    return this;
  }

  override _read(): void {}

  override _write(chunk: Buffer, _encoding: string, done: () => void): void {
    process.nextTick(() => {
      this.other?.push(chunk);
      done();
    });
  }

  override _final(done: () => void): void {
    this.other?.push(null);
    done();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    if (!this.writableFinished) this.other?.destroy();
    done(error);
  }
}

export interface MemoryAnswer extends HttpAnswer {
  readonly headers: Readonly<Record<string, string | string[] | undefined>>;
}

export interface MemoryTransport {
  readonly transport: (request: HttpRequest) => Promise<MemoryAnswer>;
  /** As a crash does: requests under way fail, and so do all later ones. */
  cut(): void;
}

/** The app must have been given to `finishApp`. */
export function memoryTransport(app: Express): MemoryTransport {
  const server = createServer(app);
  const open = new Set<End>();
  let isCut = false;

  function connect(): End {
    const [near, far] = [new End(), new End()];
    [near.other, far.other] = [far, near];
    for (const end of [near, far]) open.add(end.once('close', () => open.delete(end)));
    server.emit('connection', far);
    return near;
  }

  const transport = ({ method, path, headers, body }: HttpRequest): Promise<MemoryAnswer> =>
    new Promise((resolve, reject) => {
      if (isCut) throw new Error('it is not running');
      httpRequest({ method, path, headers, createConnection: connect }, (incoming) => {
        const head = { status: incoming.statusCode ?? 0, retryAfter: incoming.headers['retry-after'] };
        buffer(incoming).then(
          (bytes) => resolve({ ...head, headers: incoming.headers, body: new Uint8Array(bytes) }),
          reject,
        );
      })
        .on('error', reject)
        .end(body);
    });

  return {
    transport,
    cut() {
      isCut = true;
      for (const end of open) end.destroy();
    },
  };
}
