import { ENVELOPE_BARS } from '@tabella/shared/api/envelope-words';
import { ENVELOPE_ROUTES, type Envelopes } from '@tabella/shared/api/envelopes';
import { atRegistrar } from '@tabella/shared/api/registrar';
import { checkTakesEnvelopes, isCountKnown } from '@tabella/shared/board/envelopes';
import { accepted, fail } from '@tabella/shared/refusal';
import type { Lookups } from '../lookups.ts';
import { counted, stateOf, type InElection, type Lines } from './lines.ts';

/** Every voter has a line, to be compared with the pile on the table. */
export async function envelopes(call: InElection<Envelopes>, lookups: Lookups): Promise<Lines> {
  const { election } = call.params;
  const state = await stateOf(call, lookups);
  accepted(checkTakesEnvelopes(state));
  const registrar = await lookups.elections.registrarOf(election);
  const { voters } = await registrar.call(atRegistrar(ENVELOPE_ROUTES.list), { election });
  const byId = new Map(voters.map((voter) => [voter.id, voter]));
  const lines = call.body.voters.map((id) => {
    const { name, status } = byId.get(id) ?? fail('not-found', `The voter "${id}" is not on the roll.`);
    const [who, bar] = [name ? `${name} (id ${id})` : `id ${id}`, ENVELOPE_BARS[status]];
    if (bar) fail(status === 'voted' ? 'already-voted' : 'conflict', `${who} ${bar}. No envelope was recorded.`);
    return `From ${who}${status === 'marked' ? ', who was marked as voting on paper before the close' : ''}`;
  });
  return [
    `Record ${counted(lines.length, 'envelope')}`,
    'Approve only if you have seen each of them. Each allows one paper ballot, which no proof covers, and cannot be taken back.',
    isCountKnown(state) && 'The online result is known already. The public page and the report will say so.',
    ...lines,
  ];
}
