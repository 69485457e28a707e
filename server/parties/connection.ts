/** How requests reach one party's address. */
import type { HttpRequest, Transport } from '@tabella/shared/api/client';
import { httpTransport, streamAnswer } from '@tabella/service/http-transport';

export interface ConnectionLimits {
  readonly silenceMs: number;
  readonly answerBytes: number;
}

export interface PartyConnection {
  readonly address: string;
  transport(limits: ConnectionLimits): Transport;
  /** For an answer that is too long to hold in memory. A refusal is thrown. */
  stream(request: HttpRequest): Promise<AsyncIterable<Uint8Array>>;
}

export interface PartyConnections {
  readonly registrar: PartyConnection;
  readonly guardians: readonly PartyConnection[];
  readonly auditors: readonly PartyConnection[];
}

export const httpConnection = (url: string): PartyConnection => ({
  address: url,
  transport: (limits) => httpTransport(url, limits),
  stream: (request) => streamAnswer(url, request),
});
