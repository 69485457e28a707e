export { Stage } from '../contests/ranked/schema.ts'; // MOVED
