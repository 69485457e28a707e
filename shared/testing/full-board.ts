import { answer, COUNCIL, picks, QUESTION } from './parties.ts';
import { PlayedElection } from './played-election.ts';

export const EXTENDED = '2027-03-09T18:00:00Z';

/** A finished election whose board has every type of entry but `key-complaint`, which would have stopped it. */
export async function fullBoard() {
  const options = {
    guardians: 3,
    definition: { contests: [QUESTION, COUNCIL] },
    overrides: { quorum: 2, oneMachine: true },
  };
  const played = new PlayedElection(options).ceremony();
  played.cards = played.issue(3);
  played.open().vote(played.cards[0], { question: answer('yes'), council: picks('a', 'b') });
  played.post('server', 'extension', { closesAt: EXTENDED });
  for (const id of played.quorum) played.post(id, 'extension-consent', { closesAt: EXTENDED });
  played.vote(played.replace(played.cards[1]), { council: picks('a', 'c') });
  played.close(EXTENDED).endCards().post('server', 'consent', { subject: 'small-lists' });
  const [list] = played.signBox().state.lists;
  played.post('guardian-3', 'shuffle-complaint', { list: 0, shuffle: await played.shuffle(list, 'guardian-1') });
  played.post('server', 'decryption-request', { list: 0 });
  await played.count();
  return played.publish([{ type: 'lot', contest: 'council', order: ['c', 'b'] }]);
}
