import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

const TESTS = ['**/*.test.*', '**/testing/**', 'e2e/**'];

/** The workspaces that each workspace may import. No service imports another: they meet on the board. */
const MAY_IMPORT = {
  shared: [],
  client: ['shared'],
  native: ['shared'],
  service: ['shared', 'native'],
  server: ['shared', 'native', 'service'],
  mixnet: ['shared', 'native', 'service'],
  registrar: ['shared', 'native', 'service'],
  lab: ['shared', 'native', 'service'],
  cli: ['shared', 'native', 'service', 'server', 'mixnet', 'registrar'],
};
const RUNS_IN_BROWSERS = ['shared', 'client'];

const importDirections = Object.entries(MAY_IMPORT).map(([workspace, allowed]) => {
  const forbidden = Object.keys(MAY_IMPORT).filter((other) => other !== workspace && !allowed.includes(other));
  const patterns = [
    {
      regex: `^(@tabella/|(\\.\\./)+)(${forbidden.join('|')})/`,
      message: `${workspace} may import only: ${allowed.join(', ') || 'itself'}.`,
    },
    ...(RUNS_IN_BROWSERS.includes(workspace) ? [{ regex: '^node:', message: 'This code also runs in browsers.' }] : []),
  ];
  return {
    files: [`${workspace}/**`],
    ignores: [...TESTS, '**/*.node.ts', '**/vite.config.ts'],
    rules: { 'no-restricted-imports': ['error', { patterns }] },
  };
});

const LAB = String.raw`/^(@tabella\u002F|(\.\.\u002F)+)lab\u002F/`;
const refuseLab = (selector) => ({
  'no-restricted-syntax': [
    'error',
    { selector, message: 'Only "tabella lab" may load the lab, and only when it runs.' },
  ],
});

/** No election may reach lab code, by any kind of import. Only the lab's Node side may use more than `shared`. */
const labIsolation = [
  {
    ignores: [...TESTS, 'lab/**'],
    rules: refuseLab(`:matches(Literal[value=${LAB}], TemplateElement[value.raw=${LAB}])`),
  },
  { files: ['cli/commands/lab.ts'], rules: refuseLab(`:not(ImportExpression) > Literal[value=${LAB}]`) },
  {
    files: ['lab/**'],
    ignores: [...TESTS, 'lab/node/**'],
    rules: {
      'no-restricted-imports': [
        'error',
        {
          patterns: [
            { regex: '^node:|/node/', message: 'This code also runs in browsers.' },
            {
              regex: `^(@tabella/|(\\.\\./)+)(?!shared/)(${Object.keys(MAY_IMPORT).join('|')})/`,
              message: 'Outside lab/node, the lab may import only: shared.',
            },
          ],
        },
      ],
    },
  },
  // A checked read in the inner loops would be measured with them.
  { files: ['lab/{toolbox,schemes,rho}/**'], rules: { '@typescript-eslint/no-non-null-assertion': 'off' } },
];

export default defineConfig(
  { ignores: ['dist', 'data', 'native/target', 'test-results'] },
  js.configs.recommended,
  tseslint.configs.strict,
  {
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    rules: {
      eqeqeq: 'error',
      'no-restricted-properties': ['error', { object: 'Math', property: 'random', message: 'Take a Random argument.' }],
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }],
    },
  },
  {
    files: ['**/*.ts', '**/*.tsx'],
    ignores: [...TESTS, '*.config.ts'],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      'max-lines-per-function': ['error', { max: 90, skipBlankLines: true, skipComments: true }],
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/no-misused-promises': ['error', { checksVoidReturn: false }],
      '@typescript-eslint/await-thenable': 'error',
      '@typescript-eslint/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
    },
  },
  // A schema's type is read off the schema, and to write it out would say everything twice.
  { files: ['shared/format/**'], rules: { '@typescript-eslint/explicit-module-boundary-types': 'off' } },
  { files: ['{client,lab}/**/*.tsx'], ...reactHooks.configs.flat.recommended },
  { files: TESTS, rules: { '@typescript-eslint/no-non-null-assertion': 'off' } },
  importDirections,
  labIsolation,
);
