// MOVED
export * from '../../texts/voter.ts';
