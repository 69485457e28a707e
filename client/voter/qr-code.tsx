import type { ReactNode } from 'react';
import { encode } from 'uqr';

/** The largest QR code holds this much, at the lowest level of error correction. */
export const MAX_QR_BYTES = 2953;
const QUIET_ZONE = 4;

/** Black on white in every colour scheme, since scanners expect that. */
export function QrCode({ text, label }: { text: string; label: string }): ReactNode {
  const { data, size } = encode(text, { ecc: 'L', boostEcc: true, border: QUIET_ZONE });
  const path = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ''))).join('');
  return (
    <svg className="qr" role="img" aria-label={label} viewBox={`0 0 ${size} ${size}`} shapeRendering="crispEdges">
      <rect width={size} height={size} fill="#fff" />
      <path d={path} fill="#000" />
    </svg>
  );
}
