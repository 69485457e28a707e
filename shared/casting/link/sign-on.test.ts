import { expect, test } from 'vitest';
import { fromBase64Url } from '../../crypto/bytes.ts';
import { systemRandom } from '../../crypto/random.ts';
import { departureTo, redeem, sealResult, TRIAL } from './sign-on.ts';
import { signOnRollFault } from './sign-on-roll.ts';

const SCOPE = { election: 'club', fingerprint: 'ab'.repeat(32) };

async function resultOf(seal) {
  const { url, secret } = departureTo('https://login.example/?client_id=x', SCOPE, systemRandom);
  return redeem(SCOPE, secret, new URL(url).search, async ({ replyKey }) => ({
    sealed: seal(fromBase64Url(replyKey)),
  }));
}

test('every result has one length when it is sealed, and opens as it was', async () => {
  const lengths = new Set();
  const longest = { is: 'not-on-roll', account: '\0'.repeat(254) };
  for (const result of [{ is: 'card', startCode: 'code' }, { is: 'unconfirmed' }, longest]) {
    const opened = await resultOf((key) => {
      const sealed = sealResult(SCOPE, key, result, systemRandom);
      lengths.add(sealed.length);
      return sealed;
    });
    expect(opened).toEqual(result);
  }
  expect(lengths.size).toBe(1);
});

test('a result for another purpose does not open, and none is sealed to a key of small order', async () => {
  const result = { is: 'unconfirmed' };
  await expect(resultOf((key) => sealResult(TRIAL, key, result, systemRandom))).rejects.toThrow('not sealed');
  expect(() => sealResult(SCOPE, new Uint8Array(32), result, systemRandom)).toThrow('small order');
});

test('a roll is faulted for a voter whom no account could name alone', () => {
  const [ada, bob] = [
    { id: '1', name: 'Ada', email: 'home@example.org' },
    { id: '2', name: 'Bob', email: '' },
  ];
  expect(signOnRollFault('id', [ada, bob])).toBeUndefined();
  expect(signOnRollFault('email', [ada, bob])).toContain('none for Bob');
  expect(signOnRollFault('email', [ada, { ...bob, email: 'Home@example.org' }])).toContain('Ada and Bob both');
});
