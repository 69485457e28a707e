import { changeElement } from '../crypto/testing/changes.ts';

/** The statement with each of its inputs changed in turn, by name. */
export function statementChanges(group, statement) {
  const { context, equations } = statement;
  const other = (element) => changeElement(group, element, 0);
  return [
    ['label', { label: 'private' }],
    ...context.map((item, index) => [
      `context ${index}`,
      { context: context.with(index, typeof item === 'string' ? `${item}0` : item.with(-1, item.at(-1) ^ 1)) },
    ]),
    ...equations.flatMap(({ image, terms }, index) => {
      const changed = (parts) => ({ equations: equations.with(index, { image, terms, ...parts }) });
      return [
        ...image.map((factor, at) => [`image ${index}.${at}`, changed({ image: image.with(at, other(factor)) })]),
        ...terms.map(([base, witness], at) => [
          `base ${index}.${at}`,
          changed({ terms: terms.with(at, [other(base), witness]) }),
        ]),
      ];
    }),
  ].map(([name, parts]) => [name, { ...statement, ...parts }]);
}
