/** A QR code as a PNG, since mail programs show no SVG. */
import { crc32, deflateSync } from 'node:zlib';
import { encode } from 'uqr';

const SIGNATURE = Buffer.from('89504e470d0a1a0a', 'hex');
/** At one bit a pixel, a module is then a byte. */
const MODULE_PIXELS = 8;

function word(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

function chunk(type: string, content: Buffer): Buffer {
  const typed = Buffer.concat([Buffer.from(type), content]);
  return Buffer.concat([word(content.length), typed, word(crc32(typed))]);
}

export function qrImage(text: string): Buffer {
  const { data, size } = encode(text, { ecc: 'M', border: 4 });
  const lines = data.flatMap((row) => {
    const unfiltered = Buffer.from([0, ...row.map((dark) => (dark ? 0 : 255))]);
    return Array<Buffer>(MODULE_PIXELS).fill(unfiltered);
  });
  const side = word(size * MODULE_PIXELS);
  const oneBitGrey = Buffer.from([1, 0, 0, 0, 0]);
  return Buffer.concat([
    SIGNATURE,
    chunk('IHDR', Buffer.concat([side, side, oneBitGrey])),
    chunk('IDAT', deflateSync(Buffer.concat(lines))),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}
