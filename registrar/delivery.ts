// MOVED
export * from './cards/delivery.ts';
