/** The table in docs/security.md of what one official can do alone. */
import { readFileSync } from 'node:fs';
import { packagePath } from '@tabella/native/package-root';

/** Routes are named as in the OpenAPI document. */
export const nameOf = ({ method, path }) => `${method} ${path.replace(/:(\w+)/g, '{$1}')}`;

export const ROWS = readFileSync(packagePath('docs', 'security.md'), 'utf8')
  .split('\n')
  .map((line) => line.split('|').map((cell) => cell.trim()))
  .filter((cells) => /^`(GET|POST|PUT) /.test(cells[4] ?? ''))
  .map(([, act, takes, , routes]) => ({
    act,
    takes: takes.replaceAll('*', ''),
    routes: [...routes.matchAll(/`(.+?)`/g)].map(([, route]) =>
      route.replace(/ \/(?!account\/)/, ' /official/').replace('…', '/official/elections/{election}'),
    ),
  }));
