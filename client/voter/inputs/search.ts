export { matcher } from '../../contests/common/search.ts'; // MOVED
