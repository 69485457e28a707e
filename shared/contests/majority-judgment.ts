export { MajorityJudgment, MajorityJudgmentResult, type MajorityJudgmentChoice } from './majority-judgment/schema.ts'; // MOVED
