// MOVED
export { LmdbStore as PartyStore } from './lmdb-store.ts';
