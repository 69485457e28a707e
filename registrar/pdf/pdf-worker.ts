// The entry point of a thread that makes one PDF. It answers each list of cards, and then null, with the next bytes.
import { parentPort, workerData } from 'node:worker_threads';
import { RefusedError, type Refusal } from '@tabella/shared/refusal';
import { CardsDocument, type Printable } from './cards-document.ts';
import type { PrintJob } from './print-job.ts';

export interface PdfPart {
  readonly bytes: Uint8Array;
  readonly incompleteNames: readonly string[];
}

let document: CardsDocument | undefined;

async function answer(cards: Printable[] | null): Promise<PdfPart | Refusal> {
  try {
    document ??= new CardsDocument(workerData as PrintJob);
  } catch (error) {
    if (error instanceof RefusedError) return error.refusal;
    throw error;
  }
  const bytes = cards ? document.add(cards) : await document.end();
  return { bytes, incompleteNames: document.incompleteNames.splice(0) };
}

parentPort?.on('message', (cards: Printable[] | null) => {
  void answer(cards).then((part) => parentPort?.postMessage(part));
});
