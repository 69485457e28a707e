export interface HttpRequest {
  readonly method: string;
  readonly path: string;
  readonly headers: Readonly<Record<string, string>>;
  readonly body?: Uint8Array | undefined;
}

export interface HttpAnswer {
  readonly status: number;
  readonly body: Uint8Array;
  readonly retryAfter?: string | null | undefined;
}

/** Sends one request to one service. It throws if no answer comes. */
export type Transport = (request: HttpRequest) => Promise<HttpAnswer>;
