// The page that a guardian saves. `guardian-page.ts` makes one file of it.
import { keepScreensInEnglish, mount } from '../ui/index.ts';
import { App } from './app.tsx';
import './guardian.css';

keepScreensInEnglish();
mount(<App />);
