export { type Field, type Heading, type Marks } from './common/marks.ts'; // MOVED
export { PaperTotals, Ruling } from './common/ruling.ts'; // MOVED
export { Candidate, Turnout } from './common/schema.ts'; // MOVED
