import { correction, generate } from 'lean-qr';
import { toPngBuffer } from 'lean-qr/extras/node_export';

/** A QR code as a PNG, since mail programs show no SVG. It is white behind, or a dark theme would hide it. */
export function qrImage(text: string): Buffer {
  return Buffer.from(
    toPngBuffer(generate(text, { minCorrectionLevel: correction.M }), { scale: 8, off: [255, 255, 255] }),
  );
}
