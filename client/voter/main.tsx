import { mount } from '../ui/index.ts';
import { App } from './app.tsx';
import { ignoreClicksMeantForTheLastPage } from './double-click.ts';
import './voter.css';

ignoreClicksMeantForTheLastPage();
mount(<App />);
