export { List, ListResult, type ListChoice } from './list/schema.ts'; // MOVED
export { PartyList } from './common/schema.ts'; // MOVED
