import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/** A file that a user may have saved again: UTF-8, or what its byte order mark says. */
export const decodeTextFile = (bytes: Uint8Array): string => legacyHookDecode(bytes);
