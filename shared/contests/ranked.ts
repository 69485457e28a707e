export { Ranked, mostRanks, type RankedChoice } from './ranked/schema.ts'; // MOVED
