// MOVED
import { systemClock } from '@tabella/shared/clock';
import * as clocked from '@tabella/shared/party/signed-requests';

export const signedHeaders = clocked.signedHeaders.bind(undefined, systemClock);
export const checkSignedRequest = clocked.checkSignedRequest.bind(undefined, systemClock);
