/** The texts that services write: cards, mail and drafts. No page takes these in. */
export * as en from './en/services.ts';
export * as de from './de/services.ts';
export * as fr from './fr/services.ts';
export * as it from './it/services.ts';
export * as es from './es/services.ts';
