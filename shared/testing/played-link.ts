/** A seeded election by link, in which a test plays every party with the real functions. */
import { ballotEntry } from '../board/entries.ts';
import { lockMessage, makeBallot } from '../casting/link/ballot.ts';
import { awaitsOfficialsWords } from '../casting/link/rules.ts';
import { wordsAwaitedFrom } from '../casting/link/state.ts';
import { toBase64Url } from '../crypto/bytes.ts';
import { encodeCardList } from '../election/public-card.ts';
import { trackerOf } from '../format/ballots.ts';
import { accepted } from '../refusal.ts';
import { MemoryRecord } from './memory-record.ts';
import { party } from './parties.ts';
import { PlayedElection } from './played-election.ts';

export class PlayedLink extends PlayedElection {
  /** The seed of each ballot that was made, by tracker. */
  seeds = new Map();

  constructor({ definition = {}, ...options } = {}) {
    super({ guardians: 3, guardiansVisit: true, ...options, definition: { casting: 'link', ...definition } });
  }

  confirmWords() {
    if (awaitsOfficialsWords(this.state)) this.post('server', 'consent', { subject: 'words' });
    for (const id of wordsAwaitedFrom(this.state)) this.post(id, 'words-confirmation', {});
    return this;
  }

  drawBatch(places, revocations = () => []) {
    const { signingSeed } = party('registrar').identity;
    const cards = places.flatMap(({ style = this.manifest.styles[0].id, unit = this.manifest.units[0].id, weight }) =>
      this.task('issuePlainCards', { signingSeed, places: [{ style, unit, weight }] }),
    );
    const body = {
      previous: this.state.registrarHead,
      cards: this.store(encodeCardList(cards.map(({ published }) => published))),
      masterKeys: [],
      revocations: this.revocationsIn(revocations(cards)).map((each) => ({ ...each, last: this.lastOf(each.card) })),
    };
    return { cards, body };
  }

  lastOf(cardId) {
    return this.state.cards.get(cardId)?.ballot?.tracker ?? null;
  }

  trackerOf({ ballot }) {
    return trackerOf(this.election.fingerprint, ballot);
  }

  /** The marks need not be allowed ones. */
  build(card, marks, previous = this.lastOf(card.printed.id)) {
    const made = makeBallot(this.election, this.unlock(card), marks, previous, this.random);
    this.seeds.set(this.trackerOf(made), made.seed);
    return made;
  }

  /** The body of a ballot's entry, whatever the ballot. */
  locked(ballot) {
    const message = lockMessage(this.election.fingerprint, ballot.card, this.trackerOf({ ballot }));
    return { ballot, lock: toBase64Url(party('registrar').signer.sign(message)) };
  }

  confirmed(card, choices) {
    return this.locked(this.build(card, this.marks(card, choices)).ballot);
  }

  /** Appends a ballot's entry, or gives the fold's refusal. */
  offerBallot(body) {
    return this.offer(ballotEntry(this.manifest, body));
  }

  endCards(at = this.state.closed.at) {
    const { registrarHead: previous, closed, closesAt } = this.state;
    accepted(this.offer(this.sign('registrar', 'cards-closed', { previous, box: closed.box, closesAt, at })));
    return this;
  }

  record() {
    return new MemoryRecord(this.manifest.id, this.texts, this.blobs, ['registrar']);
  }
}

/** An open election in which a card has voted for each item of `votes`. `cards` ends with `spare` unused ones. */
export function openLinkElection({ votes = [], spare = 1, ...options } = {}) {
  const played = new PlayedLink(options).ceremony().confirmWords();
  played.cards = played.issue(votes.length + spare);
  played.open();
  votes.forEach((choices, index) => played.vote(played.cards[index], choices));
  return played;
}
