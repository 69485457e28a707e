export { CeremonyProgress, CountProgress, isSetUp } from './progress.tsx';
export { ResultView } from './result-view.tsx';
