export { ScoreResult, type Score, type ScoreChoice, type Star } from './score/schema.ts'; // MOVED
