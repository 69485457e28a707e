export { type BallotIds } from '../../ballot-files/blt.ts'; // MOVED
