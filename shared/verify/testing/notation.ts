/** The notation of docs/protocol.md, with nothing of Tabella's own code. */
import { createHash, createHmac, createPublicKey } from 'node:crypto';

const header = (type, number) => Buffer.from(`0${type}${number.toString(16).padStart(8, '0')}`, 'hex');
export function item(value) {
  if (typeof value === 'number') return header(3, value);
  if (Array.isArray(value)) return Buffer.concat([header(4, value.length), ...value.map(item)]);
  return Buffer.concat([header(typeof value === 'string' ? 2 : 1, Buffer.from(value).length), Buffer.from(value)]);
}
export const sha256 = (...parts) => createHash('sha256').update(Buffer.concat(parts)).digest();
export const L = (...items) => item(['tabella/1', ...items]);
export const H = (...items) => sha256(L(...items));
export const PRF = (key, ...items) =>
  createHmac('sha256', key)
    .update(L(...items))
    .digest();
export const hex = (data) => Buffer.from(data).toString('hex');
export const raw = (text) => Buffer.from(text, 'hex');
export const bytes = (text) => Buffer.from(text, 'base64url');
export const cut = (data, size) =>
  Array.from({ length: data.length / size }, (_, i) => data.subarray(i * size, (i + 1) * size));
export const xof = (seed, size, count) =>
  cut(
    createHash('shake256', { outputLength: size * count })
      .update(seed)
      .digest(),
    size,
  );
const sorted = (value) => Object.fromEntries(Object.entries(value).sort(([left], [right]) => (left < right ? -1 : 1)));
export const canonical = (value) =>
  JSON.stringify(value, (_, inner) => (inner?.constructor === Object ? sorted(inner) : inner));
export const ed25519 = (x) => createPublicKey({ format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', x } });

export const big = (data) => BigInt(`0x${hex(data)}`);
export const little = (data) => big(data.toReversed());
