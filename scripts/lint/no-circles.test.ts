import { ESLint } from 'eslint';
import { expect, test } from 'vitest';
import { circleThrough, graphOf, noCircles } from './no-circles.mjs';

const importing = (file, specifier) => [file, `import type { A } from '${specifier}';`];

test('a circle is found among files, and among folders even where no file is in one', () => {
  const graph = graphOf([
    importing('shared/a.ts', './b.ts'),
    importing('shared/b.ts', './a.ts'),
    importing('server/one/first.ts', '../two/first.ts'),
    importing('server/two/second.ts', '../one/second.ts'),
    importing('server/app.ts', './one/first.ts'),
  ]);
  expect(circleThrough(graph, 'shared/a.ts', './b.ts')).toEqual(['shared/a.ts', 'shared/b.ts', 'shared/a.ts']);
  expect(circleThrough(graph, 'server/one/first.ts', '../two/first.ts')).toEqual([
    'server/one',
    'server/two',
    'server/one',
  ]);
  expect(circleThrough(graph, 'server/app.ts', './one/first.ts')).toBeUndefined();
  expect(circleThrough(graph, 'server/app.ts', '@tabella/shared/a')).toBeUndefined();
});

test.each([
  ['shared/board/fold.ts', "import '../protocol/board.ts';", 'tabella/no-circles'],
  ['shared/board/fold.ts', "import '../format/schemes.ts';", 'no-restricted-imports'],
  ['shared/election/result.ts', 'export const onions = 1;', 'no-restricted-syntax'],
  ['shared/board/state.ts', "export const name = 'return-codes';", 'no-restricted-syntax'],
  ['mixnet/core/guardian.ts', "import 'node:fs';", 'no-restricted-imports'],
  ['server/app.ts', 'export const now = Date.now();', 'no-restricted-properties'],
])('the linter refuses in %s: %s', async (file, code, rule) => {
  const { rules } = await new ESLint().calculateConfigForFile(file);
  const overrideConfig = {
    files: ['**/*.ts'],
    plugins: { tabella: { rules: { 'no-circles': noCircles } } },
    rules: { [rule]: rules[rule] },
  };
  const [{ messages }] = await new ESLint({ overrideConfigFile: true, overrideConfig }).lintText(code, {
    filePath: file,
  });
  expect(messages.map(({ ruleId }) => ruleId)).toEqual([rule]);
});
