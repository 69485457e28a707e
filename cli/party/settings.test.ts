import { expect, test } from 'vitest';
import { range } from '@tabella/shared/lists';
import { webAddress } from '../arguments.ts';
import { checkEnvironment, checkPartyAddresses, trustedProxies } from './settings.ts';

test('proxies are addresses, networks or names of networks', () => {
  expect(trustedProxies({})).toEqual([]);
  expect(trustedProxies({ TABELLA_TRUST_PROXY: 'loopback, 10.0.0.0/8,fd00::/8,' })).toHaveLength(3);
  for (const wrong of ['true', '1', '*', '0.0.0.0/0', '10.0.0.0/33', 'proxy.example.org'])
    expect(() => checkEnvironment({ TABELLA_TRUST_PROXY: wrong })).toThrow(`TABELLA_TRUST_PROXY: "${wrong}"`);
});

test('a wrong setting is named', () => {
  expect(() => checkEnvironment({ TABELLA_THREADS: '0' })).toThrow('TABELLA_THREADS: "0" is not');
  expect(() => checkEnvironment({ TABELLA_LOG_LEVEL: 'verbose' })).toThrow(
    'TABELLA_LOG_LEVEL: "verbose" is not one of',
  );
  expect(() => checkPartyAddresses({ registrar: 'a', guardians: ['b'], auditors: ['b'] })).toThrow(
    'b is given for two',
  );
  expect(() => checkPartyAddresses({ registrar: 'a', guardians: range(17).map(String) })).toThrow('the limit is 16');
  for (const wrong of ['https://user:secret@example.org', 'https://example.org/?a'])
    expect(() => webAddress(wrong)).toThrow('without');
});
