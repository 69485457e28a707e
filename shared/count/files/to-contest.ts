export { contestOfFile } from '../../ballot-files/to-contest.ts'; // MOVED
