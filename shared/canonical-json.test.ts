import fc from 'fast-check';
import { expect, test } from 'vitest';
import { canonicalJson } from './canonical-json.ts';

const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(fc.constant(null), fc.boolean(), fc.maxSafeInteger(), fc.string({ unit: 'binary' })),
    fc.array(tie('value'), { maxLength: 4 }),
    fc.dictionary(fc.string(), tie('value'), { maxKeys: 4, noNullPrototype: true }),
  ),
}));

function reversedKeys(json) {
  if (Array.isArray(json)) return json.map(reversedKeys);
  if (typeof json !== 'object' || json === null) return json;
  return Object.fromEntries(
    Object.entries(json)
      .reverse()
      .map(([key, member]) => [key, reversedKeys(member)]),
  );
}

test('parses back to the same value, and does not depend on the order of keys', () => {
  fc.assert(
    fc.property(value, (json) => {
      expect(JSON.parse(canonicalJson(json))).toEqual(json);
      expect(canonicalJson(reversedKeys(json))).toBe(canonicalJson(json));
    }),
  );
});

test('orders keys by UTF-16 code unit, even those that look like numbers', () => {
  const json = { '\uff21': 0, '😀': 0, é: 0, a: 0, Z: 0, 9: 0, 10: 0 };
  expect(canonicalJson(json)).toBe('{"10":0,"9":0,"Z":0,"a":0,"é":0,"😀":0,"\uff21":0}');
});

test('escapes only what JSON must', () => {
  expect(canonicalJson('"\\/\n\u001f\u007f€')).toBe('"\\"\\\\/\\n\\u001f\u007f€"');
});

test('writes zero one way and leaves out undefined members', () => {
  expect(canonicalJson({ a: -0, b: undefined })).toBe('{"a":0}');
});

test.each([[0.5], [NaN], [Infinity], [2 ** 53], [1n], [undefined], [[undefined]], [() => 0]])(
  'throws on %s',
  (json) => {
    expect(() => canonicalJson(json)).toThrow(TypeError);
  },
);
