// MOVED
export * from '../store/mail-queue.ts';
