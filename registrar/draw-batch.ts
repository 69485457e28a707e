// MOVED
export * from './cards/draw-batch.ts';
