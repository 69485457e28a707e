export { type BallotFile } from '../../ballot-files/ballot-file.ts'; // MOVED
