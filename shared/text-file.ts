import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/** A file that a user may have saved again: in `encoding`, unless its byte order mark says otherwise. */
export const decodeTextFile = (bytes: Uint8Array, encoding = 'utf-8'): string => legacyHookDecode(bytes, encoding);
