/** What is the same on every card of a file or a mailing. It loads no PDF library. */
import { attempt } from '@tabella/shared/crypto/attempt';
import type { Manifest } from '@tabella/shared/election/manifest';
import type { PrintedCard } from '@tabella/shared/format/cards';

/** In millimetres. */
export const PAPERS = { a4: { width: 210, height: 297 }, letter: { width: 215.9, height: 279.4 } } as const;
export type PaperSize = keyof typeof PAPERS;

export interface PrintJob {
  readonly manifest: Manifest;
  readonly fingerprint: string;
  /** An extension may have moved it since the manifest. */
  readonly closesAt: string;
  readonly votingUrl: string;
  readonly language: string;
  readonly paper: PaperSize;
  /** The side of the envelope's window. By default, the left. */
  readonly window?: 'left' | 'right' | undefined;
}

export function formatTime({ locale, manifest }: { locale: string; manifest: Manifest }, instant: string): string {
  const format = (timeZone: string): string =>
    new Intl.DateTimeFormat(locale, {
      ...{ day: 'numeric', month: 'long', year: 'numeric', hour: '2-digit', minute: '2-digit' },
      ...{ timeZoneName: 'short', timeZone },
    } as const).format(new Date(instant));
  return attempt(() => format(manifest.timeZone)) ?? format('UTC');
}

export const takeBackLink = ({ votingUrl }: PrintJob, code: string): string => `${votingUrl}#take-back=${code}`;

/** What a card's QR code holds. */
export const startLink = ({ votingUrl }: PrintJob, { startCode }: PrintedCard): string =>
  `${votingUrl}#code=${startCode}`;
