// MOVED
export * from '../texts/results.ts';
