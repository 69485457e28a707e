export { marginOf } from './counting.ts'; // MOVED
