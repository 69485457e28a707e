/** Voters are told of all that happens to their card. It follows from the board, so no official orders or stops it. */
import type { LetterCounts } from '@tabella/shared/api/mail';
import type { BoardState } from '@tabella/shared/board/state';
import { compareText } from '@tabella/shared/lists';
import type { Revoked } from '../register/changes.ts';
import type { Register } from '../register/register.ts';
import { countLetters, type Notice, type NoticeCursor, type NoticeTopic } from '../store/mail-queue.ts';

type Due = Notice & { voter: string };

/** Undefined if a ballot or the close overtook it. */
function topicOf({ change, outcome, reinstates }: Revoked, { cards }: BoardState): NoticeTopic | undefined {
  const { revoked = '', issued } = outcome;
  if (cards.get(issued ?? revoked)?.status === (issued ? 'void' : 'live')) return undefined;
  if (!issued) return change.paper ? 'paper' : 'struck-off';
  return reinstates ? 'reinstated' : 'replaced';
}

function aboutRevocation(register: Register, revoked: Revoked, state: BoardState): Due[] {
  const { change, before, after } = revoked;
  const topic = topicOf(revoked, state);
  const topics: NoticeTopic[] = [
    ...(topic ? [topic] : []),
    ...(before.birthDate === after.birthDate ? [] : (['birth-date'] as const)),
  ];
  // An official's choice of language must not keep a voter from reading what that official did.
  const language = change.asked ? change.mail : register.mailQueue.languageOf(before.id);
  const notice = (to: string, ...more: NoticeTopic[]): Due => ({
    voter: before.id,
    to,
    language,
    topics: [...topics, ...more],
  });
  return before.email === after.email
    ? [notice(before.email)]
    : [notice(before.email, 'old-address'), notice(after.email, 'new-address')];
}

function aboutBallots(register: Register, { cards }: BoardState, from: number): Due[] {
  const due: Due[] = [];
  for (const [id, { ballot }] of cards) {
    const voter = ballot && ballot.index >= from ? register.originOf(id)?.voter : undefined;
    if (voter)
      due.push({
        voter: voter.id,
        to: voter.email,
        language: register.mailQueue.languageOf(voter.id),
        topics: ['ballot'],
      });
  }
  return due;
}

/** Queues what has happened since the last call. */
export async function collectNotices(register: Register, state: BoardState, now: number): Promise<void> {
  if (state.manifest.sample || register.changes.length === 0) return;
  await register.mailQueue.addNotices(now, (last) => {
    const links = state.registrarHead === null ? 0 : register.links.indexOf(state.registrarHead) + 1;
    // After a restore, the board can end with an entry that the store lacks. All that it holds are then on the board.
    const cursor: NoticeCursor = {
      entries: state.size,
      links: state.registrarHead && links === 0 ? register.links.length : links,
    };
    // An election of version 1 began without notices, and what it has seen so far is no news.
    const from = last ?? (state.manifest.version === 1 ? cursor : { entries: 0, links: 0 });
    if (from.entries >= cursor.entries) return { cursor: from, notices: [] };
    const notices = [
      ...register.revoked
        .filter(({ link }) => link >= from.links && link < cursor.links)
        .flatMap((revoked) => aboutRevocation(register, revoked, state)),
      ...aboutBallots(register, state, from.entries),
    ]
      .filter(({ to, topics }) => to !== '' && topics.length > 0)
      // In the board's order, they would tell the mail server whose card is which.
      .sort((left, right) => compareText(left.voter, right.voter));
    return { cursor, notices };
  });
}

export function countNotices({ mailQueue }: Register): LetterCounts {
  return countLetters(mailQueue.mailings.filter(({ kind }) => kind === 'notice').flatMap(({ letters }) => letters));
}
