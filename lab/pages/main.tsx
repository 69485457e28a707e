import { StrictMode, type ReactNode } from 'react';
import { createRoot } from 'react-dom/client';
import { present } from '@tabella/shared/lists';
import { DevicePage } from './device-page.tsx';
import { StrengthPage } from './strength-page.tsx';
import './lab.css';

const DEVICE = { path: '/', title: 'Device check', Content: DevicePage };
const PAGES = [DEVICE, { path: '/strength', title: 'Strength check', Content: StrengthPage }];
const current = PAGES.find(({ path }) => path === location.pathname.replace(/(?<=.)\/$/, '')) ?? DEVICE;

function Lab(): ReactNode {
  return (
    <div className="page">
      <header className="page-header">
        <a className="skip-link" href="#content">
          Skip to the content
        </a>
        <div className="container">
          <a className="brand" href="/">
            <svg className="mark" viewBox="0 0 32 32" aria-hidden="true">
              <polyline points="10,3 22,3 19,3 19,12 28,29 4,29 13,12 13,3" />
              <path d="M12 23h8" />
            </svg>
            Tabella lab
          </a>
        </div>
      </header>
      <main id="content" className="container page-content" tabIndex={-1}>
        <nav aria-label="The lab's pages">
          <ul className="tabs">
            {PAGES.map((page) => (
              <li key={page.path}>
                <a href={page.path} aria-current={page === current ? 'page' : undefined}>
                  {page.title}
                </a>
              </li>
            ))}
          </ul>
        </nav>
        <current.Content />
      </main>
      <footer className="page-footer">
        <p className="container">Nothing here is part of an election, and no election can use the lab's schemes.</p>
      </footer>
    </div>
  );
}

document.title = `${current.title} – Tabella lab`;
createRoot(present(document.getElementById('root'), 'root element')).render(
  <StrictMode>
    <Lab />
  </StrictMode>,
);
