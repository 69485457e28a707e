import { expect, it } from 'vitest';
import { Waiting } from '@tabella/shared/api/party';
import { range } from '@tabella/shared/lists';
import { PlayedOnions } from '@tabella/shared/testing/played-onions';
import { consentTo } from './roll-consent.ts';

const { state } = new PlayedOnions({ definition: { tripWires: 7 } });
const change = { id: 'first', hash: 'ab', add: [{}], replace: [], revoke: [] };

it("the registrar's operator sees on whom and on how many trip wires a post-quantum election rests", () => {
  const names = state.manifest.authorities.auditors.map(({ name }) => name);
  expect(consentTo(state, change).message).toContain(`Its auditors: ${names.join(', ')}. Trip wires from each: 7.`);
});

it('the question stays within its limit, however long and many the names', () => {
  const parties = range(16).map(() => ({ name: 'n'.repeat(100) }));
  const authorities = { guardians: parties, auditors: parties };
  const manifest = { ...state.manifest, id: 'e'.repeat(40), sample: true, authorities };
  const { message } = consentTo({ ...state, manifest }, { ...change, id: 'c'.repeat(64) });
  expect(Waiting.shape.message.safeParse(message).success).toBe(true);
});
