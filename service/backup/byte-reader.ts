// MOVED
export * from './archive.ts';
