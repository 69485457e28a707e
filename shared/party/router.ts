import type { BodyOf, ParamsOf, ResponseOf, Route } from '../api/route.ts';

interface Download {
  readonly content: AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
  readonly contentType: string;
  readonly filename?: string;
}

type Reply<R extends Route> = ResponseOf<R> extends Uint8Array ? Download : ResponseOf<R>;

/** Where a party that can be called declares its answers. Calls reach a handler parsed, and from the trusted server. */
export interface Router {
  handle<R extends Route>(
    route: R,
    handler: (call: { readonly params: ParamsOf<R>; readonly body: BodyOf<R> }) => Reply<R> | Promise<Reply<R>>,
  ): void;
}
