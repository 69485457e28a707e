export { Referendum, ReferendumResult, type ReferendumChoice } from './referendum/schema.ts'; // MOVED
