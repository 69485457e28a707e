import { shuffleOf } from '../tally/shuffle/state.ts';
import { answer, COUNCIL, picks, QUESTION, TIMES } from './parties.ts';
import { PlayedElection } from './played-election.ts';

export const EXTENDED = '2027-03-09T18:00:00Z';

/** A finished election whose board has every type of entry of its suite but `key-complaint`, `published` and those of small lists. */
export async function fullBoard(version = 2) {
  const options = {
    version,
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
  if (version > 1) played.post('server', 'restored', { backupAt: TIMES.opens, at: TIMES.closes });
  played.close(EXTENDED).endCards().post('server', 'consent', { subject: 'without-registrar' });
  const [list] = shuffleOf(played.signBox().state).lists;
  played.post('guardian-3', 'shuffle-complaint', { list: 0, shuffle: await played.shuffle(list, 'guardian-1') });
  played.post('server', 'decryption-request', { list: 0 });
  await played.count();
  return played.publish([{ type: 'lot', contest: 'council', order: ['c', 'b'] }]);
}
