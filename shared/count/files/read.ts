export { MAX_BALLOT_FILE_BYTES, TOO_LARGE, readBallotFile } from '../../ballot-files/read.ts'; // MOVED
