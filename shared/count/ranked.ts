export { RankedMethod } from '../contests/ranked/schema.ts'; // MOVED
