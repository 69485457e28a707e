export { ChooseResult, mostChoices, type Approval, type Choose, type ChooseChoice } from './choose/schema.ts'; // MOVED
