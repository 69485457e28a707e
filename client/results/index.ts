export { CeremonyProgress, CountProgress } from './progress.tsx';
export { ResultView } from './result-view.tsx';
